// Requests about one recording. A refusal is thrown as an Error, in the page's language.

import { refusalWords } from "../parts/refusals.js";
import { knows, t } from "../words.js";

// The referee's own message is for programs and the terminal, and is never shown.
export function replayRefusal({ code = "bad_input", values }, known = {}) {
  const [own, all] = [`replay.refusal.${code}`, { ...known, ...values }];
  if (knows(own)) return t(own, all);
  return refusalWords({ code, values: all, message: t("replay.refusal.bad_input") });
}

// `known` fills the blanks of a refusal that the referee does not.
export async function request(address, options, known) {
  const response = await fetch(address, options).catch((error) => {
    throw error.name === "AbortError" ? error : new Error(t("gone"));
  });
  if (response.ok) return response;
  throw new Error(replayRefusal(await response.json().catch(() => ({})), known));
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
    if (error.name !== "AbortError") problem.textContent = error.message;
  }
}
