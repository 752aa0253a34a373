// Runs on the sound's own thread, and hands the first channel to the page in blocks.

import { relayTo } from "./relay.js";

const BLOCK = 512;

class Blocks extends globalThis.AudioWorkletProcessor {
  #samples = [];
  #relay = relayTo(this.port);

  process([[channel = []]]) {
    this.#samples.push(...channel);
    if (this.#samples.length >= BLOCK) this.#relay(Float32Array.from(this.#samples.splice(0)));
    return true;
  }
}

globalThis.registerProcessor("blocks", Blocks);
