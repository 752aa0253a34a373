// The page's words, in the language that is chosen or else in the browser's.

import replayEn from "./replay/words/en.js";
import replayPt from "./replay/words/pt.js";
import replayVi from "./replay/words/vi.js";
import tabooEn from "./taboo/words/en.js";
import tabooPt from "./taboo/words/pt.js";
import tabooVi from "./taboo/words/vi.js";
import en from "./words/en.js";
import pt from "./words/pt.js";
import vi from "./words/vi.js";

export const LANGUAGES = { en, pt, vi };
// Taboo adds its own, and has other words for a few.
export const TABOO = { en: tabooEn, pt: tabooPt, vi: tabooVi };
export const REPLAY = { en: replayEn, pt: replayPt, vi: replayVi };
export let language = "en";
let words = en;

export function speak(chosen, game) {
  const wanted = [chosen, ...navigator.languages.map((tag) => tag.slice(0, 2)), "en"];
  language = wanted.find((code) => Object.hasOwn(LANGUAGES, code));
  // A recording of Taboo can be replayed on any page.
  const taboo = Object.entries(TABOO[language]).filter(
    ([key]) => game === "taboo" || key.startsWith("breach."),
  );
  words = { ...LANGUAGES[language], ...REPLAY[language], ...Object.fromEntries(taboo) };
  document.documentElement.lang = language;
  document.title = t("title");
}

export const knows = (key) => Object.hasOwn(words, key);

export function t(key, values = {}) {
  const text = (values.n === 1 && words[`${key}.one`]) || words[key] || key;
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export const listed = (names) => new Intl.ListFormat(language).format(names);

export function number(value, digits = 0) {
  return value.toFixed(digits).replace(".", (0.5).toLocaleString(language)[1]);
}

export function faultText({ kind, name, code }, system) {
  const device = t(`device.${kind}`) + (name && !/^\d+$/.test(name) ? ` (${name})` : "");
  return t(`fault.${code}`, { device, permission: t(`permission.${system}`) });
}
