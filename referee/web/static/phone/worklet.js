// Runs on the sound's own thread, and hands the first channel to the page in blocks.

const BLOCK = 512;

class Blocks extends globalThis.AudioWorkletProcessor {
  #samples = [];

  process([[channel = []]]) {
    this.#samples.push(...channel);
    if (this.#samples.length >= BLOCK) {
      const block = Float32Array.from(this.#samples.splice(0));
      this.port.postMessage(block, [block.buffer]);
    }
    return true;
  }
}

globalThis.registerProcessor("blocks", Blocks);
