// Makes a paired phone a camera and a microphone, whenever the referee asks for them.

import { view, watch } from "../link.js";
import { keepAwake } from "./awake.js";
import { Capture } from "./capture.js";
import { deviceScreen, video } from "./screen.js";

const TICK_MS = 50;
const AWAKE_MS = 5000;
let isStarted = false;

function start() {
  const capture = new Capture(video);
  const screen = deviceScreen(capture);
  const tick = () => {
    const isPlaying = Boolean(view.game);
    capture.orientation.hold(isPlaying);
    capture.tick();
    screen.show(isPlaying);
  };
  document.body.append(screen);
  document.addEventListener("visibilitychange", () => {
    capture.interrupt();
    keepAwake();
  });
  document.addEventListener("click", keepAwake);
  setInterval(keepAwake, AWAKE_MS);
  setInterval(tick, TICK_MS);
  keepAwake();
}

watch(({ is_host: isHost }) => {
  if (isHost || isStarted) return;
  isStarted = true;
  start();
});
