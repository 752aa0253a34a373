// Sends picture and sound to the referee, and learns what it wants. See docs/commands.md.

import { now } from "./clock.js";

const ADDRESS = "api/phone/send";
const SENDING_S = 0.03;
const EAGER_S = 0.2;
const IDLE_S = 1;
const MOST_IN_FLIGHT = 4;
const MOST_ITEMS = 200;
const MOST_BYTES = 1_500_000;
const SLOW_S = 0.5; // A crowded network alone delays a request and its answer by less.
const STALE_S = 0.5;
const GIVE_UP_S = 2;
const GIVE_UP_CALLING_S = 5; // A stream's first request may have to open the connection.
const NOTHING = { camera: false, microphone: false };

export class Uplink {
  wanted = NOTHING;
  answeredAt = -Infinity;
  isUp = false;
  isRefused = false;
  stream;
  #listener;
  #number;
  #echoes;
  #waiting;
  #inFlight = new Set();
  #sentAt = -Infinity;

  // The listener gives `faults()`, and hears when an answer came, and when the link is too slow.
  constructor(listener) {
    this.#listener = listener;
    this.restart();
  }

  // Forgets all that has not arrived. Nothing is taken until the referee has answered again.
  restart() {
    for (const request of this.#inFlight) request.control.abort();
    this.#inFlight.clear();
    this.stream = crypto.randomUUID();
    [this.isUp, this.#number, this.#echoes, this.#waiting] = [false, 0, [], []];
  }

  add(head, payload) {
    if (!this.isUp) return;
    this.#waiting.push({ head: { ...head, bytes: payload.byteLength }, payload, at: now() });
    this.pump();
  }

  // Sends a request if one is due.
  pump() {
    const [oldest] = this.#inFlight;
    const unansweredS = oldest ? now() - oldest.sent : 0;
    const isStuck = this.#inFlight.size >= MOST_IN_FLIGHT && now() - this.#waiting[0]?.at > STALE_S;
    if (this.isUp && unansweredS > SLOW_S) this.#listener.slow();
    if (isStuck || unansweredS > (this.isUp ? GIVE_UP_S : GIVE_UP_CALLING_S)) this.restart();
    const hasRoom = this.#inFlight.size < (this.isUp ? MOST_IN_FLIGHT : 1);
    if (hasRoom && now() - this.#sentAt >= this.#pauseS()) this.send();
  }

  async send() {
    const items = this.#take();
    const request = { control: new AbortController(), sent: (this.#sentAt = now()) };
    const head = {
      stream: this.stream,
      number: this.#number++,
      sent: request.sent,
      echoes: this.#echoes.splice(0),
      faults: this.#listener.faults(),
      items: items.map((item) => item.head),
    };
    const body = packed(head, items);
    this.#inFlight.add(request);
    const reply = await posted(body, request.control.signal);
    if (!this.#inFlight.delete(request)) return;
    const { answer, received, isRefused } = reply;
    if (answer) {
      this.#echoes.push([answer.replied, received]);
      this.wanted = { camera: answer.camera, microphone: answer.microphone };
      [this.isUp, this.isRefused, this.answeredAt] = [true, false, received];
    } else {
      if (isRefused) [this.wanted, this.isRefused] = [NOTHING, true];
      this.restart();
    }
    this.#listener.answered(answer);
  }

  #pauseS() {
    if (this.#waiting.length) return SENDING_S;
    return this.wanted.camera || this.wanted.microphone ? EAGER_S : IDLE_S;
  }

  #take() {
    let bytes = 0;
    const tooMany = this.#waiting.findIndex(
      (item, index) => ((bytes += item.head.bytes) > MOST_BYTES && index) || index === MOST_ITEMS,
    );
    return this.#waiting.splice(0, tooMany < 0 ? Infinity : tooMany);
  }
}

async function posted(body, signal) {
  try {
    const response = await fetch(ADDRESS, { method: "POST", body, signal });
    const received = now();
    if (response.ok) return { answer: await response.json(), received };
    return { isRefused: response.status === 403 };
  } catch {
    return {};
  }
}

function packed(head, items) {
  const text = new TextEncoder().encode(JSON.stringify(head));
  const parts = [text, ...items.map((item) => item.payload)];
  const body = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 4));
  new DataView(body.buffer).setUint32(0, text.length);
  let end = 4;
  for (const part of parts) {
    body.set(part, end);
    end += part.length;
  }
  return body;
}
