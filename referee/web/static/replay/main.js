// The page of `referee replay`: the recordings, a video that is being taken in, or one's calls.

import { button, h } from "../dom.js";
import { wordsOfAllGames } from "../games.js";
import { languageChoice } from "../parts/choices.js";
import { gameLine } from "../recordings.js";
import { speak, t } from "../words.js";
import { attempt, exchange, recordingApi } from "./api.js";
import { dropZone, intakeScreen } from "./intake.js";
import { replayer } from "./replayer.js";

const [header, main] = ["header", "main"].map((tag) => document.querySelector(tag));
const problem = document.getElementById("problem");
let screen, chosenLanguage;

// The place is kept in the address, so that the browser's own Back and Reload work.
const place = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const hashOf = (where) => `#${new URLSearchParams(where)}`;
const go = (where) => (location.hash = hashOf(where));
const stay = (where) => history.replaceState(null, "", hashOf(where));

function shelfScreen({ recordings, given, video }) {
  const open = (recording) => button(t("replay.title"), () => go({ recording }), ".main");
  const waiting = video && video.stage !== "done";
  const lines = [
    waiting &&
      h(
        ".row.entry",
        {},
        h("b.grow", {}, video.name),
        button(t("resume"), () => go({ video: 1 })),
      ),
    ...[given, ...recordings].map(
      (game) => game && h(".row.entry", {}, gameLine(game), open(game.name)),
    ),
  ].filter(Boolean);
  const zone = dropZone(problem, () => go({ video: 1 }));
  const list = lines.length ? lines : h("p", {}, t("recordings.none"));
  return { element: h(".shelf", {}, zone, h("h2", {}, t("recordings")), list) };
}

function screenFor(home, languages) {
  const { recording, call, video } = place();
  const leave = button(`‹ ${t("recordings")}`, () => go({ shelf: 1 }));
  if (recording) {
    return replayer({
      api: recordingApi(recording),
      first: (calls) => calls.find(({ number }) => number === Number(call)),
      opened: (number) => stay({ recording, call: number }),
      leave: [leave, languages],
    });
  }
  if (!video || !home.video) return shelfScreen(home);
  return intakeScreen(home.video, leave, (name) => location.replace(hashOf({ recording: name })));
}

async function show() {
  const home = await exchange("api/recordings");
  if (!location.hash) stay(home.opens ?? { shelf: 1 });
  speak(chosenLanguage ?? home.language, wordsOfAllGames());
  screen?.close?.();
  const choose = (code) => ((chosenLanguage = code), attempt(problem, show));
  const languages = languageChoice(choose);
  header.replaceChildren(h(".bar", {}, h("h1", {}, t("title")), h("span.gap"), languages));
  header.hidden = Boolean(place().recording); // the picture needs the room
  screen = screenFor(home, languages);
  main.replaceChildren(screen.element);
}

addEventListener("hashchange", () => attempt(problem, show));
// A file that misses the drop zone must not replace the page.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
attempt(problem, show);
