// Moves a device's own times onto the page's clock.
//
// Nothing arrives before it is captured, so the offset follows the promptest arrivals, and a busy
// page cannot move it.

const SETTLING_S = 0.4;
const REMEMBERED_S = 3;
const MOST_GLIDE = 0.001; // In seconds a second. It outruns any crystal, and stretches no race.
const LASTING_S = 0.5;
const STAMPS_JUMP_S = 1; // A busy page is never this late for long, since its buffers hold less.

export const now = () => performance.now() / 1000;

export class DeviceClock {
  #jumpS;
  #recent = [];
  #beganAt;
  #lateSince;
  #offset;
  #own;
  #latest = -Infinity;

  // An offset that is wrong by more than `jumpS` is put right in one step.
  constructor(jumpS = STAMPS_JUMP_S) {
    this.#jumpS = jumpS;
  }

  // Returns the page's time for `own`, or null while that is unsure or would go backwards.
  place(own, arrived) {
    // Chromium's first stamps of sound count from the page's start, and the rest from the worker's.
    if (own < this.#own) [this.#recent, this.#beganAt] = [[], arrived];
    this.#own = own;
    const lag = arrived - own;
    const elapsed = arrived - (this.#recent.at(-1)?.arrived ?? arrived);
    this.#beganAt ??= arrived;
    // A page that stood still gets its backlog at once. Only a device that lost time stays late.
    this.#lateSince = lag - this.#offset > this.#jumpS ? (this.#lateSince ?? arrived) : undefined;
    const hasLostTime = arrived - this.#lateSince > LASTING_S;
    const since = hasLostTime ? this.#lateSince : arrived - REMEMBERED_S;
    this.#recent = [...this.#recent.filter((each) => each.arrived >= since), { arrived, lag }];
    const least = Math.min(...this.#recent.map((each) => each.lag));
    const isSettling = arrived - this.#beganAt < SETTLING_S;
    if (isSettling || hasLostTime || this.#offset - least > this.#jumpS) {
      [this.#offset, this.#lateSince] = [least, undefined];
    } else {
      const most = MOST_GLIDE * elapsed;
      this.#offset += Math.max(-most, Math.min(least - this.#offset, most));
    }
    if (isSettling || own + this.#offset <= this.#latest) return null;
    return (this.#latest = own + this.#offset);
  }
}
