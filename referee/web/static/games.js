// This is the registry of games. No other shared file names a game or imports its files.
//
// A game's key is the referee's name for it. Its entry may leave out all but `name`:
//   name      is how its recordings are listed.
//   picture   is shown on the home page, above the phrase that `about` names.
//   words     holds its phrases by language. On its own page they replace the shared ones.
//   styles    lists its style sheets.
//   settings  lists the settings that only this game has.
//   phoneUses lists what a phone can be besides a screen, with the obvious one first.
//   screens   loads the module of its live page. That exports `screenFor(view)`, `notices(view)`,
//             and `roleChoice(role)` if the game has roles.
//   replay    words its calls in the replay, with any of the functions of PLAIN_REPLAY.

import * as tabooReplay from "./taboo/replay.js";
import tabooEn from "./taboo/words/en.js";
import tabooPt from "./taboo/words/pt.js";
import tabooVi from "./taboo/words/vi.js";
import * as tacocatReplay from "./tacocat/replay.js";
import tacocatEn from "./tacocat/words/en.js";
import tacocatPt from "./tacocat/words/pt.js";
import tacocatVi from "./tacocat/words/vi.js";
import { h } from "./dom.js";
import { plain, t } from "./words.js";

export const GAMES = {
  tacocat: {
    name: "Taco Cat",
    picture: "tacocat/picture.svg",
    about: "home.about.slaps",
    words: { en: tacocatEn, pt: tacocatPt, vi: tacocatVi },
    styles: ["tacocat/check.css"],
    settings: ["show_word"],
    phoneUses: ["table", "room"],
    screens: () => import("./tacocat.js"),
    replay: tacocatReplay,
  },
  taboo: {
    name: "Taboo",
    picture: "taboo/picture.svg",
    about: "home.about.clues",
    words: { en: tabooEn, pt: tabooPt, vi: tabooVi },
    styles: ["taboo/setup.css", "taboo/play.css"],
    phoneUses: ["speaker", "watcher"],
    screens: () => import("./taboo/screens.js"),
    replay: tabooReplay,
  },
};

const PLAIN_REPLAY = {
  // Returns what the referee said at the time.
  rulingWords({ type, player, team, reason }) {
    const what = plain(reason ? `${type} (${reason})` : type);
    return [player ?? team, what].filter(Boolean).join(": ");
  },
  // Returns how a call stands now. It goes to `name`, which is null for nobody.
  standingWords: (name) => name ?? t("replay.nobody"),
  // Returns the question that the table's verdict answers.
  question: () => t("replay.whose_call"),
  // Returns the players who may have won by a ruling.
  claimants: () => [],
};

// Returns a game's whole entry. A game that has none is shown plainly.
export function gameOf(key) {
  const entry = Object.hasOwn(GAMES, key) ? GAMES[key] : { name: plain(key ?? "") };
  return { settings: [], phoneUses: [], ...entry, replay: { ...PLAIN_REPLAY, ...entry.replay } };
}

// A recording of any game can be replayed on any page, so each page knows the words of them all.
export const wordsOfAllGames = () => Object.values(GAMES).flatMap(({ words }) => words ?? []);

// Loads what the live page needs, and resolves to each game's module of screens.
export async function loadScreens() {
  const load = async ([key, { screens, styles = [] }]) => {
    const [module] = await Promise.all([screens?.(), ...styles.map(loadStyle)]);
    return [key, module];
  };
  return Object.fromEntries(await Promise.all(Object.entries(GAMES).map(load)));
}

function loadStyle(href) {
  return new Promise((onload, onerror) => {
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
  });
}
