// The replay over the page of a game, which goes on beneath it.

import { button, keyed } from "../dom.js";
import { send, view } from "../link.js";
import { watchWhileOpen } from "../parts/dialogs.js";
import { holdPause } from "../pausing.js";
import { t } from "../words.js";
import { recordingApi } from "./api.js";
import { cover } from "./cover.js";
import { replayer } from "./replayer.js";

const THIS_GAME = ":game";
const REACHES_THE_EAR_MS = 400;

const settle = () => new Promise((resolve) => setTimeout(resolve, REACHES_THE_EAR_MS));

// Holds a game that is running, until `work` is done. One with a clock says if it `is_running`.
async function paused(work) {
  if (view.game?.is_running === false) return work();
  const release = await holdPause();
  try {
    await work();
  } finally {
    await release();
  }
}

// The microphone would take what is played for the players' own words.
let lastSound = Promise.resolve();
export function hush(play) {
  if (!view.game || view.game.is_over) return play();
  lastSound = lastSound.then(() => paused(() => settle().then(play).then(settle)));
}

// A replay never covers a game whose clock is running.
export function keepOffTheClock(box) {
  const gameIn = ({ visit, game }) => [visit, game?.number].join();
  const shownGame = gameIn(view); // a rematch has other calls of the same numbers
  let hasStopped = false;
  watchWhileOpen(box, ({ game }) => {
    if (gameIn(view) !== shownGame || (hasStopped && game?.is_running)) box.close();
    hasStopped ||= !game?.is_running;
  });
  if (view.game?.is_running) send("pause");
}

// With no `ruling`, it opens the latest call.
export function openReplay(recording = THIS_GAME, ruling = null) {
  const isOwn = (call) => call.number === ruling?.call;
  const first = (calls) => calls.findLast(isOwn) ?? calls.at(recording === THIS_GAME ? -1 : 0);
  const leave = button(keyed(t("replay.leave"), "Esc"), () => box.close());
  const screen = replayer({ api: recordingApi(recording, view.role), first, leave, hush });
  const box = cover(t("replay.title"), screen);
  keepOffTheClock(box);
}

const canReplay = () => Boolean(view.game?.can_replay);

// `before` is awaited first, so that a game can stop its clock in its own way.
const opener = (ruling, before) => async () => {
  await before?.();
  if (!document.querySelector("dialog.replay")) openReplay(THIS_GAME, ruling);
};

export function replayKeys(ruling, before) {
  return canReplay() ? { v: opener(ruling, before) } : {};
}

// For one call, or with no `ruling` for them all.
export function watchButton(ruling, hasKey = false, before) {
  const label = t(ruling ? "replay.watch" : "replay.title");
  const open = opener(ruling, before);
  return canReplay() && button(hasKey ? keyed(label, "V") : label, open, ".watch");
}
