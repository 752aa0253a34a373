// The line to the referee: its view comes in, and requests go out.

import { t, translated } from "./words.js";

const RETRY_MS = 1000;
const TOAST_MS = 6000;
const watchers = new Set();
let toastTimer, socket;
let lastRequest = Promise.resolve();
let role = "";

export let view = null;
export let receivedAt = 0;
export let isConnected = false;

export function watch(watcher) {
  watchers.add(watcher);
  if (view) watcher(view);
  return () => watchers.delete(watcher);
}

function announce(next) {
  if (next !== view) [view, receivedAt] = [next, performance.now()];
  if (view) watchers.forEach((watcher) => watcher(view));
}

// An answer and the socket's messages may overtake each other.
function announceIfNewer(next) {
  if (!view || next.made_at > view.made_at) announce(next);
}

export function connect() {
  const own = (socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/live?role=${role}`));
  let isFirst = true;
  own.onmessage = (message) => {
    if (own !== socket) return;
    isConnected = true;
    (isFirst ? announce : announceIfNewer)(JSON.parse(message.data));
    isFirst = false;
  };
  own.onclose = () => {
    if (own !== socket) return;
    isConnected = false;
    announce(view);
    setTimeout(() => own === socket && connect(), RETRY_MS);
  };
}

// The referee decides by the role what this screen may know.
export function actAs(wanted) {
  if (wanted === role) return;
  role = wanted;
  reconnect();
}

// A phone that has slept, or left the network, is never told that its line is dead.
export function reconnect() {
  socket.close();
  connect();
}

// Requests go one after another, so that Start cannot overtake the last letter of a name.
// Resolves to the cause of a refusal, or to nothing.
export function post(address, makeBody, query = {}) {
  lastRequest = lastRequest.then(async () => {
    try {
      const sentAs = role;
      const url = `api/${address}?${new URLSearchParams({ ...query, role })}`;
      const response = await fetch(url, { method: "POST", body: makeBody() });
      const answer = await response.json();
      if (response.ok) return sentAs === role ? announceIfNewer(answer) : undefined;
      return translated(`refusal.${answer.code}`, answer.message);
    } catch {
      return t("gone");
    }
  });
  return lastRequest;
}

// `fields` may be worked out when it is sent.
export function send(action, fields = {}) {
  return post("act", () =>
    JSON.stringify({ do: action, ...(fields instanceof Function ? fields() : fields) }),
  );
}

// What cannot be undone is asked first. Resolves to whether the user agreed.
export async function askIfSure(question, action, fields) {
  const isSure = confirm(t(question));
  if (isSure) await ask(action, fields);
  return isSure;
}

export async function ask(action, fields) {
  const refusal = await send(action, fields);
  const toast = document.getElementById("toast");
  toast.textContent = refusal ?? "";
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), TOAST_MS);
}
