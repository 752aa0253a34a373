// What a phone shows while it is a device: its picture, or a small sign for its microphone.

import { button, h, part } from "../dom.js";
import { language, t } from "../words.js";
import { isKeptAwake } from "./awake.js";

const FEW_FPS = 25;

export const video = h("video", { muted: true, playsInline: true, disablePictureInPicture: true });

export function deviceScreen(capture) {
  const status = h("p.device-status");
  const tips = part(".device-tips", (_, keys) => keys.map((key) => h("p", {}, t(key))));
  const trouble = part(".device-trouble", (_, isCamera, texts, action) => {
    trouble.hidden = false;
    return [
      texts.map((text) => h("p", {}, text)),
      action && button(t(action), () => capture.retry(), ".main"),
      // Someone who keeps the microphone off still needs the card that lies beneath.
      !isCamera && texts.length > 0 && button(t("close"), () => (trouble.hidden = true)),
    ];
  });
  const switcher = button("", () => capture.switchCamera(), ".device-switch");
  const element = h(".device", { hidden: true }, video, status, trouble, tips, switcher);
  trouble.role = "alert";

  element.show = (isPlaying) => {
    const { kinds, faults, fps, needsTap } = capture;
    const isCamera = kinds.includes("camera");
    if (isCamera) document.querySelector("dialog[open]")?.close();
    document.documentElement.classList.toggle("is-camera", isCamera);
    element.hidden = !kinds.length;
    element.classList.toggle("is-live", capture.isConnected && !faults[kinds[0]]);
    write(status, statusOf(capture, kinds[0], faults));
    trouble.show(language, isCamera, ...troubleOf(faults, needsTap, isCamera));
    tips.show(language, isCamera && !faults.camera ? tipsFor(isPlaying, fps) : []);
    // In a game, a stray touch must not take the camera off the pile.
    switcher.hidden = !isCamera || isPlaying;
    write(switcher, t(capture.facing === "user" ? "sending.to_back" : "sending.to_front"));
  };
  return element;
}

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function statusOf({ isConnected, fps }, kind, faults) {
  if (!isConnected) return t("sending.reconnecting");
  if (faults[kind]) return t(`sending.${kind}.off`);
  if (kind === "camera" && fps !== null) return t("sending.fps", { n: fps });
  return t(`sending.${kind}.on`);
}

// Returns what to say, and the word on the button if a tap can help.
function troubleOf(faults, needsTap, isCamera) {
  const isWorthSaying = ([, fault]) => fault !== "asleep" && (isCamera || fault !== "waiting");
  const shown = Object.entries(faults).filter(isWorthSaying);
  const isForbidden = shown.some(([, fault]) => fault === "forbidden");
  if (needsTap && !isForbidden) return [[], "sending.tap"];
  const isShared = shown.length === 2 && shown[0][1] === shown[1][1];
  const texts = (isShared ? [["both", shown[0][1]]] : shown).map(([kind, fault]) =>
    t(`sending.fault.${fault}`, { device: t(`sending.the.${kind}`) }),
  );
  return isForbidden ? [[...texts, t("sending.allow")], "sending.retry"] : [texts, null];
}

function tipsFor(isPlaying, fps) {
  return [
    fps !== null && fps < FEW_FPS && "sending.tip.slow",
    !isKeptAwake() && "sending.tip.sleep",
    isPlaying ? "sending.tip.playing" : "sending.tip.placing",
  ].filter(Boolean);
}
