// The page's words, in the language that is chosen or else in the browser's.

import en from "./words/en.js";
import pt from "./words/pt.js";
import vi from "./words/vi.js";

export const LANGUAGES = { en, pt, vi };
export let language = "en";

export function speak(chosen) {
  const wanted = [chosen, ...navigator.languages.map((tag) => tag.slice(0, 2)), "en"];
  language = wanted.find((code) => Object.hasOwn(LANGUAGES, code));
  document.documentElement.lang = language;
  document.title = t("title");
}

export const knows = (key) => Object.hasOwn(LANGUAGES[language], key);

export function t(key, values = {}) {
  const words = LANGUAGES[language];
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
