// Sends a microphone's track, timed by its count of samples.

import { DeviceClock, now } from "./clock.js";
import { canProcess, process } from "./processor.js";

const MOST_WAITING = 80; // A block lasts about 10 ms.
const JUMP_S = 0.03;
const STARTING_S = 1.5;

export class MicrophoneSender {
  aliveAt = now();
  #track;
  #uplink;
  #ended = new AbortController();
  #context;
  #stamps = new DeviceClock();
  #clock;
  #rate;
  #count;

  constructor(track, { uplink }) {
    [this.#track, this.#uplink] = [track, uplink];
    if (canProcess) process(track, MOST_WAITING, (data) => this.#read(data), this.#ended.signal);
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

  // Its stamp tells a block that waited for the page from one that follows lost samples.
  #read(data) {
    const endedAt = this.#stamps.place((data.timestamp + data.duration) / 1e6, now()) ?? now();
    const samples = new Float32Array(data.numberOfFrames);
    data.copyTo(samples, { planeIndex: 0, format: "f32-planar" });
    this.#take(samples, data.sampleRate, endedAt);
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
    const take = ({ data }) => this.#take(data, context.sampleRate, now());
    node.port.addEventListener("message", take, { signal });
    node.port.start();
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
