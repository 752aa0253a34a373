// The settings, and the code that lets phones in.

import { button, dialog, h, toggle } from "./dom.js";
import { ask, view } from "./link.js";
import { t } from "./words.js";

export function openSettings() {
  const setting = (name) =>
    toggle(t(`setting.${name}`), view.settings[name], (isOn) => ask("settings", { [name]: isOn }));
  const record = setting("record");
  record.firstChild.disabled = Boolean(view.game);
  const buttons = [
    button(t("test_sound"), () => ask("test_sound")),
    button(t("close"), () => box.close(), ".main"),
  ];
  const showWord = view.plays === "tacocat" && setting("show_word");
  const settings = h(".stack", {}, showWord, setting("sounds"), record);
  const box = dialog(t("settings"), settings, h(".row.last", {}, buttons));
}

export function openInvitation() {
  const code = h("img.code", { src: "api/invitation.svg", alt: view.invitation });
  const close = h(
    ".row.last",
    {},
    button(t("close"), () => box.close(), ".main"),
  );
  const box = dialog(t("phones"), code, h("p", {}, t("phones.how")), close);
}
