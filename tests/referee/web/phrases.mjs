// Prints the page's phrases and, in each language, its words for the refusals and notes on stdin.

import { readFileSync, readdirSync } from "node:fs";

Object.defineProperty(globalThis, "navigator", { value: { languages: [] } });
globalThis.document = { documentElement: {} };

const { GAMES, wordsOfAllGames } = await import("./games.js");
const { noteWords, refusalWords } = await import("./parts/refusals.js");
const { LANGUAGES, knows, speak } = await import("./words.js");

const folders = readdirSync(".", { recursive: true }).filter((path) => path.endsWith("words"));
const cases = JSON.parse(readFileSync(0, "utf8"));
const answer = {};
for (const language of Object.keys(LANGUAGES)) {
  const files = await Promise.all(folders.map((folder) => import(`./${folder}/${language}.js`)));
  const phrases = Object.assign({}, ...files.map((file) => file.default));
  speak(language, wordsOfAllGames(), GAMES.taboo.words);
  answer[language] = {
    folders: Object.fromEntries(folders.map((folder, n) => [folder, files[n].default])),
    known: Object.fromEntries(Object.entries(phrases).filter(([key]) => knows(key))),
    words: cases.map((each) => (each.english ? noteWords(each) : refusalWords(each))),
  };
}
console.log(JSON.stringify(answer));
