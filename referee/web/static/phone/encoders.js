// Compresses pictures: as H.264 or VP8 where the browser can, and else as JPEG.
//
// An encoder gives each frame's head and bytes to `output`, in order.

import { now } from "./clock.js";

const CODECS = {
  h264: { codec: "avc1.42e02a", avc: { format: "annexb" } }, // Baseline has no B frames.
  vp8: { codec: "vp8" },
};
const MOST_QUEUED = 3;
const OVERDUE_S = 0.3;
const HUNG_S = 5;

export const KINDS = [...("VideoEncoder" in window ? Object.keys(CODECS) : []), "jpeg"];

export function makeEncoder(kind, output) {
  return kind === "jpeg" ? new JpegEncoder(output) : new CodecEncoder(kind, output);
}

const canvas = document.createElement("canvas");

function drawn({ image, width, height }) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { alpha: false }).drawImage(image, 0, 0, width, height);
  return canvas;
}

class CodecEncoder {
  hasWorked = false;
  #kind;
  #output;
  #encoder;
  #layout;
  #step;
  #unfinished = [];
  #isFlushing = false;

  constructor(kind, output) {
    [this.#kind, this.#output] = [kind, output];
  }

  get hasFailed() {
    return this.#waitedS > HUNG_S || this.#encoder?.state === "closed";
  }

  get #waitedS() {
    return this.#unfinished.length ? now() - this.#unfinished[0].at : 0;
  }

  // Some encoders take any number of frames, however far behind they are.
  hasRoom() {
    if (this.#waitedS > OVERDUE_S && !this.#isFlushing) this.#flush();
    return !this.#isFlushing && (this.#encoder?.encodeQueueSize ?? 0) < MOST_QUEUED;
  }

  encode(picture, turn, step, needsKey) {
    const { image, t } = picture;
    // Safari's frame of a video element does not say which way up it is, but a drawing is upright.
    const source = image instanceof VideoFrame ? image : drawn(picture);
    const frame = new VideoFrame(source, { timestamp: Math.round(t * 1e6) });
    const rotation = (frame.rotation ?? 0) / 90;
    const isNew = this.#prepare(frame.visibleRect, rotation, step);
    this.#unfinished.push({ t, turn: (turn + rotation) % 4, at: now() });
    this.#encoder.encode(frame, { keyFrame: needsKey || isNew });
    frame.close();
  }

  close() {
    if (this.#encoder?.state === "configured") this.#encoder.close();
    this.#unfinished = [];
  }

  // A phone's chip may hold frames back until it gets more, or is told that none will come.
  async #flush() {
    this.#isFlushing = true;
    await this.#encoder.flush().catch(() => {});
    [this.#isFlushing, this.#unfinished] = [false, []];
  }

  // Says whether anything had to change. An encoder refuses a frame that is turned another way.
  #prepare({ width, height }, rotation, step) {
    const layout = [width, height, rotation].join();
    if (layout === this.#layout && step === this.#step) return false;
    if (layout !== this.#layout) {
      this.close();
      // An error closes it, which `hasFailed` tells.
      this.#encoder = new VideoEncoder({ output: (chunk) => this.#finish(chunk), error() {} });
    }
    [this.#layout, this.#step] = [layout, step];
    const rates = { bitrate: step.bitrate, framerate: step.fps, latencyMode: "realtime" };
    this.#encoder.configure({ ...CODECS[this.#kind], width, height, ...rates });
    return true;
  }

  // An encoder may leave frames out, and Safari's may round a timestamp.
  #finish(chunk) {
    const index = this.#unfinished.findIndex(({ t }) => Math.abs(t * 1e6 - chunk.timestamp) < 1000);
    if (index < 0) return;
    const { t, turn } = this.#unfinished.splice(0, index + 1).at(-1);
    const bytes = new Uint8Array(chunk.byteLength);
    chunk.copyTo(bytes);
    this.hasWorked = true;
    this.#output({ kind: this.#kind, t, key: chunk.type === "key", turn }, bytes);
  }
}

class JpegEncoder {
  hasFailed = false;
  #output;
  #queued = 0;
  #last = Promise.resolve();

  constructor(output) {
    this.#output = output;
  }

  hasRoom() {
    return this.#queued < MOST_QUEUED;
  }

  encode(picture, turn, step) {
    const head = { kind: "jpeg", t: picture.t, key: true, turn };
    const made = new Promise((done) => drawn(picture).toBlob(done, "image/jpeg", step.quality));
    const read = made.then((blob) => blob.arrayBuffer()).catch(() => null);
    this.#queued += 1;
    this.#last = Promise.all([read, this.#last]).then(([bytes]) => {
      this.#queued -= 1;
      if (bytes) this.#output?.(head, new Uint8Array(bytes));
    });
  }

  close() {
    this.#output = null;
  }
}
