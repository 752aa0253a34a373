// Requests about one recording. A refusal is thrown, in the page's language.

import { refusalWords } from "../parts/refusals.js";
import { t } from "../words.js";

class Refused extends Error {}

export function replayRefusal({ code = "bad_input", values }, known = {}) {
  return refusalWords({ code, values: { ...known, ...values } }, "replay.refusal");
}

// Any other error is the browser's, in its own words, as when an answer breaks off.
export const errorWords = (error) =>
  error instanceof Refused ? error.message : t("refusal.general");

// `known` fills the blanks of a refusal that the referee does not.
export async function request(address, options, known) {
  const response = await fetch(address, options).catch((error) => {
    throw error.name === "AbortError" ? error : new Refused(t("gone"));
  });
  if (response.ok) return response;
  throw new Refused(replayRefusal(await response.json().catch(() => ({})), known));
}

export async function exchange(address, fields, signal) {
  const body = fields && { method: "POST", body: JSON.stringify(fields) };
  return (await request(address, { signal, ...body })).json();
}

// The referee decides by `role` whether this screen may know Taboo's words.
export function recordingApi(recording, role = "") {
  const address = (what, query) =>
    `api/replay/${what}?${new URLSearchParams({ recording, role, ...query })}`;
  return {
    address,
    get: (what, query, signal) => exchange(address(what, query), null, signal),
    post: (what, query, fields = {}) => exchange(address(what, query), fields),
  };
}

// Runs `work`, and puts what went wrong into `problem`.
export async function attempt(problem, work) {
  problem.textContent = "";
  try {
    return await work();
  } catch (error) {
    if (error.name !== "AbortError") problem.textContent = errorWords(error);
  }
}
