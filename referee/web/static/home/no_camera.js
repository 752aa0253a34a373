// What can be done at set-up while the table's camera gives no picture.

import { button, h } from "../dom.js";
import { ask } from "../link.js";
import { openPhoneDialog } from "../pairing/dialog.js";
import { t } from "../words.js";

export function hasFailed(camera, faults) {
  return faults.some(({ kind, name }) => kind === "camera" && name === camera?.name);
}

export function noCameraOffer(camera) {
  const byEar = button(t("no_camera.play"), () => ask("without_camera"));
  return [
    h("b", {}, t(camera ? "no_camera" : "no_camera.chosen")),
    h(".choices", {}, button(t("pairing.title"), openPhoneDialog, ".main"), camera && byEar),
    h("p.small", {}, t("no_camera.how")),
  ];
}
