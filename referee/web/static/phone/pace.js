// Chooses how much picture to send, so that a slow encoder or network costs detail and not time.

// Frames go last, since the time of a slap is only as good as their spacing.
const STEPS = [
  { bitrate: 6e6, quality: 0.8, fps: 60 },
  { bitrate: 4e6, quality: 0.65, fps: 60 },
  { bitrate: 2.5e6, quality: 0.5, fps: 60 },
  { bitrate: 1.5e6, quality: 0.5, fps: 30 },
  { bitrate: 1e6, quality: 0.45, fps: 20 },
  { bitrate: 0.6e6, quality: 0.4, fps: 15 },
  { bitrate: 0.3e6, quality: 0.35, fps: 10 },
];
const TAKES_EFFECT_S = 1;
const FIRST_PATIENCE_S = 5;
const MOST_PATIENCE_S = 60;
const JITTER_S = 0.008; // Half the time between two frames at the highest rate.

export class Pace {
  #index = 0;
  #loweredAt = -Infinity;
  #raisedAt = -Infinity;
  #patienceS = FIRST_PATIENCE_S;
  #keptAt = -Infinity;

  get step() {
    return STEPS[this.#index];
  }

  strain(t) {
    if (t - this.#loweredAt < TAKES_EFFECT_S) return;
    // A step up that fails is tried less and less often, so the rate does not swing all evening.
    const hasFailed = this.#raisedAt > this.#loweredAt && t - this.#raisedAt < FIRST_PATIENCE_S;
    if (hasFailed) this.#patienceS = Math.min(2 * this.#patienceS, MOST_PATIENCE_S);
    [this.#index, this.#loweredAt] = [Math.min(this.#index + 1, STEPS.length - 1), t];
  }

  // Says whether to send the frame of time `t`.
  keeps(t) {
    if (this.#index > 0 && t - Math.max(this.#loweredAt, this.#raisedAt) > this.#patienceS) {
      if (this.#raisedAt > this.#loweredAt) this.#patienceS = FIRST_PATIENCE_S;
      [this.#index, this.#raisedAt] = [this.#index - 1, t];
    }
    if (t - this.#keptAt < 1 / this.step.fps - JITTER_S) return false;
    this.#keptAt = t;
    return true;
  }
}
