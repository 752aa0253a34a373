// The referee's refusals, in the page's language.

import { knows, t } from "../words.js";

export function refusalWords({ code, message, values = {} }) {
  const key = [`refusal.${code}.${values.reason}`, `refusal.${code}`].find(knows);
  return key ? t(key, { message, ...values }) : message;
}
