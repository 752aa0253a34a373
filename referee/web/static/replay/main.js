// Opens over the page what its address names: the recordings, a video, or one game's calls.

import { button, h } from "../dom.js";
import { send, view, watch } from "../link.js";
import { languageChoice } from "../parts/choices.js";
import { language, t } from "../words.js";
import { recordingApi } from "./api.js";
import { cover, floatingProblem } from "./cover.js";
import { hush, keepOffTheClock } from "./during.js";
import { correctMarks, intakeScreen } from "./intake.js";
import { SHELF, go, goInstead, place, stay } from "./places.js";
import { replayer } from "./replayer.js";
import { newVideoScreen, overview, shelfScreen } from "./shelf.js";

const GIVEN = ":given";
const PLACES = ["shelf", "film", "video", "recording"];
let box, shownLanguage;
let shows = 0;

const languages = () => languageChoice((code) => send("settings", { language: code }));
const toShelf = () => button(`‹ ${t("recordings")}`, () => go(SHELF));

function top(title, way = button(t("close"), () => goInstead({}))) {
  return h(".top", {}, way, h("h2.grow.one-line", {}, title), languages());
}

function replayScreen({ recordings }, { recording, call }) {
  const isIt = (each) => (recording === GIVEN ? each.is_given : each.name === recording);
  const problem = floatingProblem();
  const correction = button(t("video.correct"), () => correctMarks(recording, problem));
  return replayer({
    api: recordingApi(recording, view.role),
    first: (calls) => calls.find(({ number }) => number === Number(call)),
    opened: (number) => stay({ recording, call: number }),
    leave: [toShelf(), recordings.find(isIt)?.can_correct && correction, languages()],
    hush,
    problem,
  });
}

// Returns the title, the screen, and where closing it leads.
function screenFor(shelf, where) {
  if (where.recording) return [t("replay.title"), replayScreen(shelf, where), SHELF];
  const title = t(where.shelf ? "recordings" : "video.title");
  if (where.shelf) return [title, shelfScreen(shelf, top(title)), {}];
  if (where.film || !shelf.video) return [title, newVideoScreen(shelf, top(title)), {}];
  return [title, intakeScreen(shelf.video, top(shelf.video.name || title, toShelf())), SHELF];
}

async function show() {
  const [own, where] = [++shows, place()];
  const isWanted = view?.is_host && PLACES.some((key) => where[key]);
  const shelf = isWanted && (await overview().catch(() => null));
  if (own !== shows) return;
  if (box) box.onclose = null;
  box?.close();
  box = null;
  if (!shelf) return isWanted && stay({}); // The page beneath says that the referee is gone.
  const [title, screen, back] = screenFor(shelf, where);
  box = cover(title, screen);
  box.onclose = () => goInstead(back);
  if (where.recording) keepOffTheClock(box);
}

// The command line may have named something to open.
async function begin() {
  if (view.is_host && !view.visit && !location.hash) {
    const shelf = await overview().catch(() => null);
    if (shelf?.opens && !location.hash) stay(shelf.opens);
  }
  await show();
}

function follow() {
  if (language === shownLanguage) return;
  (shownLanguage ? show : begin)();
  shownLanguage = language;
}

// By then the page has taken the view's language.
watch(() => queueMicrotask(follow));
addEventListener("hashchange", show);
// A file that misses the drop zone must not replace the page.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
