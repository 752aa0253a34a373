// Requests about one recording. A refusal is thrown as an Error, in the page's language.

import { t, translated } from "../words.js";

export async function request(address, options) {
  const response = await fetch(address, options).catch((error) => {
    throw error.name === "AbortError" ? error : new Error(t("gone"));
  });
  if (response.ok) return response;
  const { code, message } = await response.json().catch(() => ({ message: response.statusText }));
  throw new Error(translated(`replay.refusal.${code}`, message));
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
