// Keeps the picture the way up that it was marked in, however the phone turns its screen.

const STORED_AS = "referee.camera-angle";
const TURNING_S = 0.4; // The screen and the camera do not turn at the same moment.

// Older iPhones have only the first, and computers only the second.
const screenAngle = () => window.orientation ?? screen.orientation.angle;

export class Orientation {
  #angle = screenAngle();
  #held;
  #turnedAt = -Infinity;
  #isHeld = false;
  #shape;

  // While a game is on, the picture stays as it is. It does so after a reload too.
  hold(isHeld) {
    if (this.#held === undefined) {
      this.#keep(Number((isHeld ? localStorage.getItem(STORED_AS) : null) ?? this.#angle));
    }
    this.#isHeld = isHeld;
  }

  // Takes the size of a picture that is upright on the screen. Returns how many quarter turns
  // clockwise it needs, or null while that cannot be known.
  turn(t, width, height, isFront) {
    const [angle, shape] = [screenAngle(), Math.sign(width - height)];
    if (angle !== this.#angle || shape === -this.#shape) this.#turnedAt = t;
    if (angle !== this.#angle && !this.#isHeld) this.#keep(angle);
    [this.#angle, this.#shape] = [angle, shape];
    if (t - this.#turnedAt < TURNING_S) return null;
    return (((isFront ? -1 : 1) * (angle - this.#held)) / 90) & 3;
  }

  #keep(angle) {
    this.#held = angle;
    localStorage.setItem(STORED_AS, angle);
  }
}
