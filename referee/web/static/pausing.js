// Pausing a game, and ending it early.

import { button, dialog, h, keyed } from "./dom.js";
import { ask, send, view } from "./link.js";
import { cancelButton, lastRow } from "./parts/dialogs.js";
import { faultText, t } from "./words.js";

// Returns the arguments of `pauseCard`, or null while play goes on.
export function pauseOf({ game, system }) {
  return game.is_paused || game.awaited ? [game.awaited, system] : null;
}

export function togglePause() {
  ask(pauseOf(view) ? "resume" : "pause");
}

// Resolves to a function that ends this pause, and not the table's own or a lost camera's.
export async function holdPause() {
  const by = crypto.getRandomValues(new Uint32Array(2)).join();
  await send("pause", { by });
  return () => send("resume", { by });
}

export function pauseCard(awaited, system) {
  const why = awaited ? `${faultText(awaited, system)} ${t("resumes_itself")}` : t("paused.why");
  const resume = button(keyed(t(awaited ? "play_without" : "play_on"), "P"), togglePause, ".main");
  const text = [
    h("p.headline", {}, t("paused")),
    h("p.detail", {}, why),
    h(".answers", {}, resume),
  ];
  return h(".call.paused", {}, h(".text", {}, text));
}

export function askToEnd() {
  const end = button(t("end_game"), () => (box.close(), ask("end")), ".main");
  const box = dialog(t("end_game.sure"), lastRow(cancelButton(), end));
}
