// The page's words, in the language that is chosen or else in the browser's.

import { PHRASES } from "./phrases.js";
import en from "./words/en.js";
import pt from "./words/pt.js";
import vi from "./words/vi.js";

export const LANGUAGES = { en, pt, vi };
export let language = "en";
let words = en;

export function speak(chosen, ofAllGames, ofThisGame = {}) {
  const wanted = [chosen, ...navigator.languages.map((tag) => tag.slice(0, 2)), "en"];
  language = wanted.find((code) => Object.hasOwn(LANGUAGES, code));
  const layers = [...ofAllGames, LANGUAGES, ...PHRASES, ofThisGame];
  words = Object.assign({}, ...layers.map((layer) => layer[language]));
  document.documentElement.lang = language;
  document.title = t("title");
}

export const knows = (key) => Object.hasOwn(words, key);

export function t(key, values = {}) {
  const text = (values.n === 1 && words[`${key}.one`]) || words[key] || key;
  return text.replace(/\{(\w+)\}/g, (_, name) => written(values[name]));
}

// Portuguese and Vietnamese have a decimal comma.
const written = (value) =>
  typeof value === "number" && value % 1 ? value.toLocaleString(language) : value;

// The referee sends some sentences in English, so only the other languages have words for them.
export const translated = (key, english, values) => (knows(key) ? t(key, values) : english);

export const plain = (label) => label.replaceAll("_", " ");
export const listed = (names) => new Intl.ListFormat(language).format(names);

export function number(value, digits = 0) {
  return value.toFixed(digits).replace(".", (0.5).toLocaleString(language)[1]);
}

export function faultText({ kind, name, code, sentence }, system) {
  const device = t(`device.${kind}`) + (name && !/^\d+$/.test(name) ? ` (${name})` : "");
  return translated(`fault.${code}`, sentence, { device, permission: t(`permission.${system}`) });
}
