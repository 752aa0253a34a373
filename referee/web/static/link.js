// The line to the referee: its view comes in, and requests go out.

import { refusalWords } from "./parts/refusals.js";
import { t } from "./words.js";

const RETRY_MS = 1000;
const DEAD_MS = 8000; // The referee is never silent for more than three seconds.
const TOAST_MS = 6000;
const watchers = new Set();
let toastTimer, line;
let requests = new AbortController();
let isWithdrawn = false;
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

// Safari refuses a socket to a certificate that its user accepted, so polls run until one speaks.
export function connect() {
  line?.abort();
  const own = (line = new AbortController());
  let [isFirst, hasSocket, silence] = [true, false, setTimeout(lose, DEAD_MS)];

  function hear(next) {
    if (own.signal.aborted) return;
    clearTimeout(silence);
    silence = setTimeout(lose, DEAD_MS);
    if (!next) return;
    const show = isFirst ? announce : announceIfNewer; // A new referee has a new clock.
    [isConnected, isWithdrawn, isFirst] = [true, false, false];
    try {
      show(next);
    } catch (error) {
      reportError(error); // A fault in drawing is no fault of the line.
    }
  }

  function lose() {
    if (own.signal.aborted) return;
    own.abort();
    requests.abort(); // A tap must not arrive long after it was meant.
    [requests, isConnected] = [new AbortController(), false];
    setTimeout(() => own === line && connect(), RETRY_MS);
    announce(view);
  }

  async function poll() {
    const after = isFirst ? "" : view.version;
    const response = await fetch(`api/view?role=${role}&after=${after}`, { signal: own.signal });
    const answer = await response.json();
    if (!response.ok) {
      isWithdrawn = answer.code === "unpaired";
      return lose();
    }
    hear(answer);
    if (!hasSocket) poll().catch(() => hasSocket || lose());
  }

  poll().catch(() => hasSocket || lose());
  const origin = location.origin.replace("http", "ws");
  const socket = new WebSocket(`${origin}/api/live?role=${role}&beat`);
  socket.onmessage = ({ data }) => ((hasSocket = true), hear(data && JSON.parse(data)));
  socket.onclose = () => hasSocket && lose();
  own.signal.onabort = () => socket.close();
}

export function whyNotConnected() {
  if (isWithdrawn) return t("pairing.withdrawn");
  return t(view?.phone ? "pairing.lost" : "gone");
}

// The referee decides by the role what this screen may know.
export function actAs(wanted) {
  if (wanted === role) return;
  role = wanted;
  reconnect();
}

// A phone that has slept, or left the network, is never told that its line is dead.
export function reconnect() {
  connect();
}

// Requests go one after another, so that Start cannot overtake the last letter of a name.
// Resolves to the cause of a refusal, or to nothing.
export function post(address, makeBody, query = {}) {
  const { signal } = requests;
  lastRequest = lastRequest.then(async () => {
    try {
      const sentAs = role;
      const url = `api/${address}?${new URLSearchParams({ ...query, role })}`;
      const response = await fetch(url, { method: "POST", body: makeBody(), signal });
      if (!response.ok) return refusalWords(await response.json().catch(() => ({})));
      const answer = await response.json();
      return sentAs === role ? announceIfNewer(answer) : undefined;
    } catch {
      return whyNotConnected();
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

export async function ask(action, fields) {
  const refusal = await send(action, fields);
  const toast = document.getElementById("toast");
  toast.textContent = refusal ?? "";
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), TOAST_MS);
}
