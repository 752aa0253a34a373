// Going home from any screen, and stopping the referee.

import { ask, askIfSure, view } from "../link.js";

export let hasQuit = false;

export function goHome() {
  const { game, is_demo } = view;
  const isOn = game && !game.is_over && game.winner === null && !is_demo;
  return isOn ? askIfSure("home.sure", "home") : ask("home");
}

export async function quit() {
  hasQuit = await askIfSure("quit.sure", "quit");
}
