// Every game's set-up screen is built from these parts.

import { button, h, part } from "../dom.js";
import { ask } from "../link.js";
import { resumable, resumeOffer } from "../recordings.js";
import { t } from "../words.js";
import { askIfSure } from "./asking.js";

export const step = (title, ...children) => h("section", {}, h("h2", {}, t(title)), children);
export const foldedOptions = (list) => h("details", {}, h("summary", {}, t("options")), list);

export function newGroupButton(cleared = () => {}, classes = "") {
  const clear = async () => (await askIfSure("new_group.sure", "new_group")) && cleared();
  return button(t("new_group"), clear, classes);
}

function recordingPromise({ cameras, microphone, speaker_microphone, faults }) {
  const has = (sense, devices) =>
    devices.filter(Boolean).length > faults.filter(({ kind }) => kind === sense).length;
  const hears = has("microphone", [microphone, speaker_microphone]);
  if (has("camera", cameras)) return hears ? "will_record" : "will_record.picture";
  return hears ? "will_record.sound" : "will_record.score";
}

// Lays out two columns of steps, between the offer to resume and the button that starts the game.
export function setupFrame(left, right) {
  const [offer, records] = [part("", resumeOffer), part("p.small", t)];
  const start = button(t("start"), begin, ".start");
  let isStarting = false;
  async function begin() {
    [isStarting, start.disabled, start.textContent] = [true, true, t("starting")];
    await ask("start");
    [isStarting, start.disabled, start.textContent] = [false, false, t("start")];
  }
  const launch = h(".launch", {}, start, records);
  const element = h(".setup", {}, offer, h(".steps", {}, left), h(".steps", {}, right, launch));
  element.show = (view, isReady = true, canStart = true) => {
    start.disabled = isStarting || !canStart || Boolean(view.models?.missing.length);
    offer.show(resumable(view));
    records.show(view.settings.record ? recordingPromise(view) : "will_not_record");
    start.classList.toggle("main", isReady);
  };
  return element;
}
