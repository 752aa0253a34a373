// Captures what the referee wants and nothing else, and starts again after any break.

import { CameraSender } from "./camera.js";
import { now } from "./clock.js";
import { MicrophoneSender } from "./microphone.js";
import { Orientation } from "./orientation.js";
import { Pace } from "./pace.js";
import { Tracks } from "./tracks.js";
import { Uplink } from "./uplink.js";

const SENDERS = { camera: CameraSender, microphone: MicrophoneSender };
const KINDS = Object.keys(SENDERS);
const GATHERING_S = 0.5; // The referee opens its devices one by one, and one question should do.
const LINGERING_S = 4; // It also closes and opens them between games.
const DESERTED_S = 300; // Until then the devices stay open, or an iPhone would ask for them again.
const SILENT_S = 1.5;
const DEAD_S = 5;
const SLEPT_S = 0.25;

export class Capture {
  orientation = new Orientation();
  #tracks = new Tracks();
  #pace = new Pace();
  #senders = {};
  #video;
  #wantedAt = {};
  #wishedAt = -Infinity;
  #wallOffset = wallOffset();
  #uplink = new Uplink({
    faults: () => this.faults,
    slow: () => this.#senders.camera && this.#pace.strain(now()),
    answered: (answer) => answer?.needs_key && this.#senders.camera?.askForKey(),
  });

  constructor(video) {
    this.#video = video;
  }

  // What the phone serves as. It stays so for a moment after the referee has let go.
  get kinds() {
    return KINDS.filter((kind) => kind in this.#wantedAt);
  }

  get isConnected() {
    return this.#uplink.isUp;
  }

  get fps() {
    return this.#senders.camera?.fps ?? null;
  }

  get facing() {
    return this.#tracks.facing;
  }

  get needsTap() {
    return Object.values(this.#senders).some((sender) => sender.needsTap);
  }

  get faults() {
    const all = this.#wanted().map((kind) => [kind, this.#faultOf(kind)]);
    return Object.fromEntries(all.filter(([, fault]) => fault));
  }

  // It is called often. A hidden page is silent, so that it cannot take the place of a newer tab.
  tick() {
    const offset = wallOffset();
    if (Math.abs(offset - this.#wallOffset) > SLEPT_S && !document.hidden) this.interrupt();
    this.#wallOffset = offset;
    this.#followWishes();
    if (document.hidden) return;
    for (const kind of this.kinds) this.#tend(kind);
    if (now() - this.#wishedAt > GATHERING_S) this.#tracks.ask(this.#wanted());
    this.#uplink.pump();
  }

  // After a lock, no clock and no encoder can be trusted.
  interrupt() {
    KINDS.forEach((kind) => this.#stopSender(kind));
    this.#uplink.restart();
    if (!document.hidden) this.#uplink.answeredAt = now();
    this.#uplink.send();
  }

  // Whatever a browser allows only in a tap is done here.
  retry() {
    for (const kind of this.kinds) {
      if (this.#senders[kind]?.needsTap) this.#stopSender(kind);
      if (!this.#tracks.open[kind]) this.#release(kind);
    }
    this.tick();
  }

  switchCamera() {
    this.#stopSender("camera");
    this.#tracks.switchCamera();
  }

  #wanted() {
    const isDeserted = now() - this.#uplink.answeredAt > DESERTED_S;
    return KINDS.filter((kind) => this.#uplink.wanted[kind] && !isDeserted);
  }

  #followWishes() {
    for (const kind of this.#wanted()) {
      if (!(kind in this.#wantedAt)) this.#wishedAt = now();
      this.#wantedAt[kind] = now();
    }
    for (const kind of KINDS) {
      if (now() - this.#wantedAt[kind] < LINGERING_S && !this.#uplink.isRefused) continue;
      delete this.#wantedAt[kind];
      this.#release(kind);
    }
  }

  #tend(kind) {
    const [track, sender] = [this.#tracks.open[kind], this.#senders[kind]];
    const isDead = sender && !sender.needsTap && now() - sender.aliveAt > DEAD_S;
    if (isDead || track?.readyState === "ended") {
      this.#release(kind);
    } else if (track && !sender) {
      const [uplink, video, pace] = [this.#uplink, this.#video, this.#pace];
      const parts = { uplink, video, pace, orientation: this.orientation };
      this.#senders[kind] = new SENDERS[kind](track, parts);
    }
  }

  #faultOf(kind) {
    const sender = this.#senders[kind];
    if (document.hidden) return "asleep";
    if (!sender || sender.needsTap) return this.#tracks.faults[kind] ?? "waiting";
    return now() - sender.aliveAt > SILENT_S ? "busy" : null;
  }

  #stopSender(kind) {
    this.#senders[kind]?.stop();
    delete this.#senders[kind];
  }

  #release(kind) {
    this.#stopSender(kind);
    this.#tracks.release(kind);
  }
}

// The page's clock may stand still while the phone sleeps, and the time of day does not.
function wallOffset() {
  return Date.now() / 1000 - now();
}
