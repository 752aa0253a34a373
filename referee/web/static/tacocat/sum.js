// Whether the counts and the pile add up to the cards that are in play.

import { h } from "../dom.js";
import { t } from "../words.js";

export function sumWords(counted, inPlay) {
  const key = counted === inPlay ? "sum.right" : counted > inPlay ? "sum.over" : "sum.under";
  return t(key, { counted, total: inPlay, n: Math.abs(counted - inPlay) });
}

export function sumLine(counted, inPlay) {
  return h(counted === inPlay ? "p.sum" : "p.sum.wrong", {}, sumWords(counted, inPlay));
}
