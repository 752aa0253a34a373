// Sends a microphone's track, timed by its count of samples.

import { DeviceClock, now } from "./clock.js";
import { takeRelayed } from "./relay.js";

const MOST_WAITING = 50; // A block lasts about 10 ms.
const JUMP_S = 0.03;
const STARTING_S = 1.5;

export class MicrophoneSender {
  aliveAt = now();
  #track;
  #uplink;
  #ended = new AbortController();
  #context;
  #clock;
  #rate;
  #count;

  constructor(track, { uplink }) {
    [this.#track, this.#uplink] = [track, uplink];
    if ("MediaStreamTrackProcessor" in window) this.#read();
    else this.#listen();
  }

  get needsTap() {
    const isHeldUp = Boolean(this.#context) && this.#context.state !== "running";
    return isHeldUp && now() - this.aliveAt > STARTING_S;
  }

  stop() {
    this.#ended.abort();
    this.#context?.close();
  }

  // A stamp tells a block that waited for the page from one that follows lost samples.
  #read() {
    const [stamps, { signal }] = [new DeviceClock(), this.#ended];
    const { port1, port2 } = new MessageChannel();
    const wish = { track: this.#track, maxBufferSize: MOST_WAITING };
    const { readable } = new window.MediaStreamTrackProcessor(wish);
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.postMessage({ readable, port: port2 }, [readable, port2]);
    signal.addEventListener("abort", () => worker.terminate());
    const take = ({ samples, rate, stamp }) =>
      this.#take(samples, rate, stamps.place(stamp, now()) ?? now());
    takeRelayed(port1, take, signal);
  }

  // Each sender has a new context, since Safari's may never run again once it was interrupted.
  async #listen() {
    const [context, { signal }] = [(this.#context = new AudioContext()), this.#ended];
    const wake = () => {
      this.#clock = undefined; // No samples were counted while it stood still.
      if (context.state !== "running") context.resume().catch(() => {});
    };
    context.addEventListener("statechange", wake, { signal });
    wake();
    try {
      await context.audioWorklet.addModule(new URL("worklet.js", import.meta.url));
    } catch {
      return; // The network is down. A sender that stays silent is replaced.
    }
    if (signal.aborted) return;
    const node = new AudioWorkletNode(context, "blocks");
    takeRelayed(node.port, (samples) => this.#take(samples, context.sampleRate, now()), signal);
    // It puts out silence, but Safari runs only what leads to the loudspeaker.
    const source = context.createMediaStreamSource(new MediaStream([this.#track]));
    source.connect(node).connect(context.destination);
    signal.addEventListener("abort", () => source.disconnect());
  }

  #take(samples, rate, endedBy) {
    if (!this.#clock || rate !== this.#rate) {
      [this.#clock, this.#rate, this.#count] = [new DeviceClock(JUMP_S), rate, 0];
    }
    this.#count += samples.length;
    const end = this.#clock.place(this.#count / rate, endedBy);
    if (this.#track.muted) return; // Its zeros would pass for a silent table.
    this.aliveAt = now();
    if (end === null || !this.#uplink.wanted.microphone) return;
    const pcm = Int16Array.from(samples, (x) => Math.round(32767 * Math.max(-1, Math.min(x, 1))));
    const head = { kind: "pcm", t: end - samples.length / rate, rate };
    this.#uplink.add(head, new Uint8Array(pcm.buffer));
  }
}
