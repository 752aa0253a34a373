// Going home from any screen, and stopping the referee.

import { ask, view } from "../link.js";
import { askIfSure } from "../parts/asking.js";

export function goHome() {
  const { game, is_demo } = view;
  const isOn = game && !game.is_over && game.winner === null && !is_demo;
  return isOn ? askIfSure("home.sure", "home") : ask("home");
}

export const quit = () => askIfSure("quit.sure", "quit");
