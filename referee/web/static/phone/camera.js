// Sends a camera's track, and shows it in a video element.

import { now } from "./clock.js";
import { KINDS, makeEncoder } from "./encoders.js";
import { readFrames } from "./frames.js";

const KEY_EVERY_S = 4;
const KEY_AT_MOST_EVERY_S = 0.5; // The referee goes on asking until the key frame has reached it.
const COUNTED_S = 2;
const MOST_SKIPPED = 5; // So many skipped within `COUNTED_S` are no mere hiccup.

export class CameraSender {
  needsTap = false;
  aliveAt = now();
  #track;
  #parts;
  #isFront;
  #ended = new AbortController();
  #kinds = [...KINDS];
  #encoder;
  #stream;
  #keyAt = -Infinity;
  #isKeyAsked = false;
  #sent = [];
  #skipped = [];

  // `parts` outlast the sender: the `uplink`, the `video`, the `pace` and the `orientation`.
  constructor(track, parts) {
    [this.#track, this.#parts] = [track, parts];
    this.#isFront = track.getSettings().facingMode === "user";
    this.#encoder = this.#makeEncoder();
    const { video } = parts;
    video.srcObject = new MediaStream([track]);
    video.play().catch((error) => (this.needsTap = error.name === "NotAllowedError"));
    readFrames(track, video, (picture) => this.#take(picture), this.#ended.signal);
  }

  // The frames sent in a second, or null until that is known.
  get fps() {
    const sent = lately(this.#sent, now());
    const span = sent.at(-1) - sent[0];
    return span > COUNTED_S / 4 ? Math.round((sent.length - 1) / span) : null;
  }

  askForKey() {
    this.#isKeyAsked ||= now() - this.#keyAt > KEY_AT_MOST_EVERY_S;
  }

  stop() {
    this.#ended.abort();
    this.#encoder.close();
    this.#parts.video.srcObject = null;
  }

  #take(picture) {
    if (this.#track.muted || !picture.width) return;
    const [{ uplink, pace, orientation }, { t }] = [this.#parts, picture];
    this.aliveAt = now();
    const turn = orientation.turn(t, picture.width, picture.height, this.#isFront);
    if (turn === null || !uplink.isUp || !uplink.wanted.camera || !pace.keeps(t)) return;
    if (this.#encoder.hasFailed) this.#replaceEncoder();
    if (!this.#encoder.hasRoom()) {
      this.#skipped = [...lately(this.#skipped, t), t];
      if (this.#skipped.length < MOST_SKIPPED) return;
      this.#skipped = [];
      pace.strain(now());
      return;
    }
    const isKeyDue = this.#isKeyAsked || now() - this.#keyAt > KEY_EVERY_S;
    const needsKey = isKeyDue || uplink.stream !== this.#stream;
    if (needsKey) [this.#keyAt, this.#isKeyAsked, this.#stream] = [now(), false, uplink.stream];
    this.#encoder.encode(picture, turn, pace.step, needsKey);
  }

  // A browser may claim a codec that it lacks, so only trying tells.
  #replaceEncoder() {
    this.#encoder.close();
    if (!this.#encoder.hasWorked) this.#kinds.shift();
    this.#encoder = this.#makeEncoder();
  }

  #makeEncoder() {
    return makeEncoder(this.#kinds[0], (head, bytes) => {
      this.#sent = [...lately(this.#sent, head.t), head.t];
      this.#parts.uplink.add(head, bytes);
    });
  }
}

const lately = (times, t) => times.filter((each) => t - each < COUNTED_S);
