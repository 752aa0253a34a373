// Choosing the cameras and the microphone.

import { button, dialog, h, part, select } from "./dom.js";
import { ask, send } from "./link.js";
import { preview } from "./map.js";
import { openPhoneDialog } from "./pairing/dialog.js";
import { phoneChoices } from "./pairing/uses.js";
import { cancelButton, lastRow } from "./parts/dialogs.js";
import { faultText, t } from "./words.js";

const MOST_CAMERAS = 4;
const [ADDRESS, NONE] = ["?address", "?none"];

function cameraName({ id, name }) {
  return /^\d+$/.test(name) && id === name ? t("camera.numbered", { n: Number(id) + 1 }) : name;
}

export const unlisted = (own, known) =>
  own?.id && !known.some(({ id }) => id === own.id) ? [own] : [];

function askForAddress(choose) {
  const input = h("input", {
    placeholder: "http://192.168.1.23:8080/video",
    "aria-label": t("camera.address"),
  });
  const problem = h("p.problem");
  const onsubmit = async (event) => {
    event.preventDefault();
    problem.textContent = (await choose(input.value.trim())) ?? "";
    if (!problem.textContent) box.close();
  };
  const buttons = lastRow(cancelButton(), h("button.main", {}, t("save")));
  const form = h("form", { onsubmit }, input, problem, buttons);
  const box = dialog(t("camera.address"), h("p", {}, t("camera.address.how")), form);
}

function cameraChoice(cameras, webcams, place) {
  const own = cameras[place];
  const usable = cameras.map((camera) => (camera.is_file ? null : camera.id));
  const withOwn = (id) => [...new Set(usable.toSpliced(place, 1, id).filter(Boolean))];
  const choose = (id) => send("settings", { cameras: withOwn(id) });
  const known = new Map([...webcams, ...unlisted(own, webcams)].map((c) => [c.id, cameraName(c)]));
  const none = place > 0 || !own ? [[NONE, t(own ? "camera.remove" : "camera.add")]] : [];
  const options = [...none, ...known, [ADDRESS, `${t("camera.address")}…`]];
  const choice = select(t("device.camera"), options, own?.id ?? NONE, (id) => {
    choice.value = own?.id ?? NONE;
    if (id === ADDRESS) askForAddress(choose);
    else ask("settings", { cameras: withOwn(id === NONE ? null : id) });
  });
  return h(".row", {}, choice, own && place > 0 && preview(place));
}

function microphoneChoice(own, microphones) {
  const named = [...microphones, ...unlisted(own, microphones)].map(({ id, name }) => [id, name]);
  const options = [["", t("microphone.usual")], ...new Map(named), [NONE, t("microphone.none")]];
  return select(t("device.microphone"), options, own?.id ?? NONE, (id) =>
    ask("settings", id === NONE ? { listen: false } : { listen: true, microphone: id }),
  );
}

export const levelMeter = (label) => h("meter", { high: 0.95, optimum: 0.5, "aria-label": label });

// With `isCameraOptional`, it offers no camera besides those in use. `more` follows the microphone.
export function deviceChooser(isCameraOptional = false, more = null) {
  const mostOffered = isCameraOptional ? 0 : MOST_CAMERAS;
  const cameras = part(".cameras", (used, webcams) => [
    used.map((_, place) => cameraChoice(used, webcams, place)),
    used.length < mostOffered && cameraChoice(used, webcams, used.length),
  ]);
  const microphone = part(".grow", microphoneChoice);
  const meter = levelMeter(t("microphone.level"));
  const faults = part("", (texts) => texts.map((text) => h("p.problem", {}, text)));
  const again = button(t("look_again"), () => ask("look"), ".quiet");
  const phone = button(t("pairing.title"), openPhoneDialog);
  const element = h(
    ".stack",
    {},
    h(".devices", {}, phone, cameras, h(".row", {}, microphone, meter)),
    more,
    faults,
    again,
  );
  const choice = ({ id, name, is_file }) => ({ id, name, is_file });
  element.show = (view) => {
    cameras.show(view.cameras.map(choice), [...view.webcams, ...phoneChoices(view, "camera")]);
    // Where the speaker has a microphone of their own, that is the only one that a phone can be.
    const microphones = [...view.microphones, ...(more ? [] : phoneChoices(view, "microphone"))];
    microphone.show(view.microphone && choice(view.microphone), microphones);
    meter.value = view.microphone?.level ?? 0;
    const texts = view.faults.map((fault) => faultText(fault, view.system));
    faults.show(view.is_disk_full ? [...texts, t("disk_full")] : texts);
  };
  return element;
}
