// The line to the referee: its view comes in, and requests go out.

import { knows, t } from "./words.js";

const RETRY_MS = 1000;
const TOAST_MS = 6000;
const watchers = new Set();
let toastTimer;
let lastRequest = Promise.resolve();

export let view = null;
export let isConnected = false;

export function watch(watcher) {
  watchers.add(watcher);
  if (view) watcher(view);
  return () => watchers.delete(watcher);
}

function announce(next) {
  view = next;
  if (view) watchers.forEach((watcher) => watcher(view));
}

export function connect() {
  const socket = new WebSocket(`ws://${location.host}/api/live`);
  socket.onmessage = (message) => {
    isConnected = true;
    announce(JSON.parse(message.data));
  };
  socket.onclose = () => {
    isConnected = false;
    announce(view);
    setTimeout(connect, RETRY_MS);
  };
}

// Requests go one after another, so that Start cannot overtake the last letter of a name.
// Resolves to the cause of a refusal, or to nothing. `fields` may be worked out when it is sent.
export function send(action, fields = {}) {
  lastRequest = lastRequest.then(async () => {
    try {
      const body = JSON.stringify({
        do: action,
        ...(fields instanceof Function ? fields() : fields),
      });
      const response = await fetch("api/act", { method: "POST", body });
      const answer = await response.json();
      if (response.ok) return announce(answer);
      return knows(`refusal.${answer.code}`) ? t(`refusal.${answer.code}`) : answer.message;
    } catch {
      return t("gone");
    }
  });
  return lastRequest;
}

export async function ask(action, fields) {
  const refusal = await send(action, fields);
  const toast = document.getElementById("toast");
  toast.textContent = refusal ?? "";
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), TOAST_MS);
}
