// Opens the camera and the microphone, and says why one cannot be had.

import { now } from "./clock.js";

const STORED_AS = "referee.camera-facing";
const RETRY_S = 2;
const FAULTS = {
  NotAllowedError: "forbidden",
  SecurityError: "forbidden",
  NotFoundError: "missing",
  OverconstrainedError: "missing",
  NotReadableError: "busy",
};
const RAW_SOUND = {
  echoCancellation: false,
  noiseSuppression: false,
  autoGainControl: false,
  voiceIsolation: false,
  channelCount: 1,
};

export class Tracks {
  open = {};
  faults = {};
  facing = localStorage.getItem(STORED_AS) ?? "environment";
  #isAsking = false;
  #askedAt = -Infinity;

  // Opens those of `kinds` that are not open, if it is time to try.
  async ask(kinds) {
    const lacking = kinds.filter((kind) => !this.open[kind]);
    const fresh = lacking.filter((kind) => !this.faults[kind]);
    const isDue = fresh.length || (lacking.length && now() - this.#askedAt > RETRY_S);
    if (this.#isAsking || !isDue) return;
    this.#isAsking = true;
    // Together they cost one question. If that fails, each is tried alone, since one may work.
    const isDone = fresh.length && ((await this.#request(fresh)) || fresh.length === 1);
    for (const kind of isDone ? [] : lacking) await this.#retry(kind);
    [this.#isAsking, this.#askedAt] = [false, now()];
  }

  release(kind) {
    this.open[kind]?.stop();
    delete this.open[kind];
    delete this.faults[kind];
  }

  switchCamera() {
    this.facing = this.facing === "user" ? "environment" : "user";
    localStorage.setItem(STORED_AS, this.facing);
    this.release("camera");
  }

  // Someone who said no is asked again only when they tap.
  async #retry(kind) {
    const isWorthIt = this.faults[kind] !== "forbidden" || (await isGranted(kind));
    if (isWorthIt && this.faults[kind]) await this.#request([kind]);
  }

  async #request(kinds) {
    const picture = { facingMode: this.facing, width: 1280, height: 720, frameRate: 60 };
    try {
      const stream = await navigator.mediaDevices.getUserMedia({
        video: kinds.includes("camera") && picture,
        audio: kinds.includes("microphone") && RAW_SOUND,
      });
      for (const track of stream.getTracks()) {
        const kind = track.kind === "video" ? "camera" : "microphone";
        this.open[kind] = track;
        delete this.faults[kind];
      }
      return true;
    } catch (error) {
      for (const kind of kinds) this.faults[kind] = FAULTS[error.name] ?? "failed";
      return false;
    }
  }
}

// Some browsers refuse to tell.
async function isGranted(name) {
  const status = await navigator.permissions?.query({ name }).catch(() => null);
  return status?.state === "granted";
}
