// Several screens offer these choices.

import { h, select } from "../dom.js";
import { LANGUAGES, language, t } from "../words.js";

export function labelled(text, ...choice) {
  return h("label.row", {}, h("span", {}, text), select(text, ...choice));
}

export function languageChoice(choose) {
  const names = Object.entries(LANGUAGES).map(([code, words]) => [code, words.name]);
  return select(t("language"), names, language, choose);
}

export function chantChoice({ editions, edition }, choose) {
  const chants = Object.entries(editions).map(([name, words]) => [name, words.join(", ")]);
  return h("label", {}, t("chant"), select(t("chant"), chants, edition, choose));
}
