// The referee's refusals and notes, in the page's language.

import { knows, language, t } from "../words.js";

// The referee's own `message` is for programs and the terminal, and is never shown.
// A part of the page may have its `own` phrase for a code.
export function refusalWords({ code, values = {} }, own = "refusal") {
  const keys = [`refusal.${code}.${values.reason}`, `${own}.${code}`, `refusal.${code}`];
  return t(keys.find(knows) ?? "refusal.general", worded(values));
}

// A note is built of others, as "row 7" is a part of "row 7 is left out".
export function noteWords({ code, english, values }) {
  const words = worded(values);
  return knows(code) ? t(code, words) : english.replace(/\{(\w+)\}/g, (_, blank) => words[blank]);
}

function worded(values) {
  const blanks = Object.entries(values).map(([blank, value]) => [blank, valueWords(value)]);
  return Object.fromEntries(blanks);
}

function valueWords(value) {
  if (value?.code) return noteWords(value);
  return typeof value === "number" && value >= 10_000 ? value.toLocaleString(language) : value;
}
