// Pausing a game, and ending it early.

import { button, dialog, h, keyed } from "./dom.js";
import { ask, send, view } from "./link.js";
import { cancelButton, lastRow } from "./parts/dialogs.js";
import { cells } from "./parts/steady.js";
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

// Its buttons come before the cause, whose length must not move them.
export function pauseCard(awaited, system, canEnd = false) {
  const why = awaited ? `${faultText(awaited, system)} ${t("resumes_itself")}` : t("paused.why");
  const label = keyed(t(awaited ? "play_without" : "play_on"), "P");
  const resume = button(label, () => ask("resume"), ".main");
  const buttons = cells(resume, canEnd && button(t("end_game"), askToEnd));
  return h(
    ".call.paused",
    {},
    h("p.headline", {}, t("paused")),
    h(".cells", {}, buttons),
    h("p.detail", {}, why),
  );
}

// It only ever pauses, since another screen may have done so just before the tap.
export const pauseButton = () => button(keyed(t("pause"), "P"), () => ask("pause"));

export function askToEnd() {
  const end = button(t("end_game"), () => (box.close(), ask("end")), ".main");
  const box = dialog(t("end_game.sure"), lastRow(cancelButton(), end));
}
