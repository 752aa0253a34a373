// What a player did to take the pile, in words that follow their name.

import { knows, number, plain, t } from "../words.js";

// A missing gesture says what showed it, if the log has that. `seconds` passed since the card.
export function deedWords({ reason, because, seconds }) {
  if (seconds) return t("deed.too_soon.timed", { seconds: number(seconds, 1) });
  const key = [because, reason].map((name) => `deed.${name}`).find(knows);
  return key ? t(key) : plain(reason);
}
