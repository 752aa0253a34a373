// The settings, and the code that lets phones in.

import { button, dialog, h, toggle } from "./dom.js";
import { gameOf } from "./games.js";
import { ask, view } from "./link.js";
import { closeButton, lastRow } from "./parts/dialogs.js";
import { t } from "./words.js";

export function openSettings() {
  const setting = (name) =>
    toggle(t(`setting.${name}`), view.settings[name], (isOn) => ask("settings", { [name]: isOn }));
  const record = setting("record");
  record.firstChild.disabled = Boolean(view.game);
  const test = button(t("test_sound"), () => ask("test_sound"));
  const own = gameOf(view.plays).settings.map(setting);
  const settings = h(".stack", {}, own, setting("sounds"), record);
  dialog(t("settings"), settings, lastRow(test, closeButton()));
}

export function openInvitation() {
  const code = h("img.code", { src: "api/invitation.svg", alt: view.invitation });
  dialog(t("phones"), code, h("p", {}, t("phones.how")), lastRow(closeButton()));
}
