// The replay over the page of a game, which goes on beneath it.

import { button, h, keyed } from "../dom.js";
import { send, view, watch } from "../link.js";
import { t } from "../words.js";
import { recordingApi } from "./api.js";
import { replayer } from "./replayer.js";

const THIS_GAME = ":game";
const REACHES_THE_EAR_MS = 400;

const settle = () => new Promise((resolve) => setTimeout(resolve, REACHES_THE_EAR_MS));

// Pauses a game that is running, until `work` is done.
async function paused(work) {
  const { game } = view;
  if (!game || game.is_over || game.is_paused || game.awaited) return work();
  await send("pause");
  try {
    await work();
  } finally {
    await send("resume");
  }
}

// The microphone would take what is played for the players' own words.
let lastSound = Promise.resolve();
function hush(play) {
  lastSound = lastSound.then(() => paused(() => settle().then(play).then(settle)));
}

// With no `ruling`, it opens the latest call.
export function openReplay(recording = THIS_GAME, ruling = null) {
  const isOwn = (call) => call.number === ruling?.call;
  const first = (calls) => calls.findLast(isOwn) ?? calls.at(recording === THIS_GAME ? -1 : 0);
  const leave = button(keyed(t("replay.leave"), "Esc"), () => box.close());
  const screen = replayer({ api: recordingApi(recording, view.role), first, leave, hush });
  const box = h("dialog.replay", { "aria-label": t("replay.title"), tabIndex: -1 }, screen.element);
  const closed = new Promise((resolve) => (box.onclose = resolve));
  const shownGame = view.game?.number; // a rematch has other calls of the same numbers
  const unwatch = watch(({ game }) => game?.number !== shownGame && box.close());
  closed.then(() => (unwatch(), screen.close(), box.remove()));
  document.body.append(box);
  box.showModal();
  box.focus();
  if (view.game?.is_running) paused(() => closed); // Taboo's timer
}

const canReplay = () => Boolean(view.game?.can_replay);

export function replayKeys(ruling) {
  return canReplay() ? { v: () => openReplay(THIS_GAME, ruling) } : {};
}

// For one call, or with no `ruling` for them all.
export function watchButton(ruling, hasKey = false) {
  const label = t(ruling ? "replay.watch" : "replay.title");
  const open = () => openReplay(THIS_GAME, ruling);
  return canReplay() && button(hasKey ? keyed(label, "V") : label, open, ".watch");
}
