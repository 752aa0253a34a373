// Requests about one recording. A refusal is thrown as an Error, in the page's language.

import { knows, t } from "../words.js";

// The referee's own message is for programs and the terminal, and is never shown.
export function refusalWords({ code, values }, known = {}) {
  const key = [`replay.refusal.${code}`, `refusal.${code}`].find(knows) ?? "replay.refusal.bad_input";
  return t(key, { ...known, ...values });
}

// `known` fills the blanks of a refusal that the referee does not.
export async function request(address, options, known) {
  const response = await fetch(address, options).catch((error) => {
    throw error.name === "AbortError" ? error : new Error(t("gone"));
  });
  if (response.ok) return response;
  throw new Error(refusalWords(await response.json().catch(() => ({})), known));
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
