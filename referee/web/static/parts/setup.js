// Every game's set-up screen is built from these parts.

import { button, h, part } from "../dom.js";
import { ask, askIfSure } from "../link.js";
import { resumable, resumeOffer } from "../recordings.js";
import { t } from "../words.js";

export const step = (title, ...children) => h("section", {}, h("h2", {}, t(title)), children);
export const foldedOptions = (list) => h("details", {}, h("summary", {}, t("options")), list);

export function newGroupButton(cleared = () => {}, classes = "") {
  const clear = async () => (await askIfSure("new_group.sure", "new_group")) && cleared();
  return button(t("new_group"), clear, classes);
}

// Lays out two columns of steps, between the offer to resume and the button that starts the game.
export function setupFrame(left, right) {
  const [offer, records] = [part("", resumeOffer), part("p.small", t)];
  const start = button(t("start"), begin, ".start");
  async function begin() {
    [start.disabled, start.textContent] = [true, t("starting")];
    await ask("start");
    [start.disabled, start.textContent] = [false, t("start")];
  }
  const launch = h(".launch", {}, start, records);
  const element = h(".setup", {}, offer, h(".steps", {}, left), h(".steps", {}, right, launch));
  element.show = (view, isReady = true) => {
    const recorded = view.cameras.length ? "will_record" : "will_record.sound";
    offer.show(resumable(view));
    records.show(view.settings.record ? recorded : "will_not_record");
    start.classList.toggle("main", isReady);
  };
  return element;
}
