// Compresses pictures: as H.264 or VP8 where the browser can, and else as JPEG.
//
// An encoder gives each frame's head and bytes to `output`, in order.

import { now } from "./clock.js";

const CODECS = {
  h264: { codec: "avc1.42e02a", avc: { format: "annexb" } }, // Baseline has no B frames.
  vp8: { codec: "vp8" },
};
const MOST_QUEUED = 3;
const MOST_UNFINISHED = 16; // A phone's chip may hold several frames before it gives the first.
const HUNG_S = 3;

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

  constructor(kind, output) {
    [this.#kind, this.#output] = [kind, output];
  }

  get isBusy() {
    const isFull = this.#unfinished.length >= MOST_UNFINISHED;
    return isFull || this.#encoder?.encodeQueueSize >= MOST_QUEUED;
  }

  get hasFailed() {
    const isHung = this.isBusy && now() - this.#unfinished[0]?.at > HUNG_S;
    return isHung || this.#encoder?.state === "closed";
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

  get isBusy() {
    return this.#queued >= MOST_QUEUED;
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
