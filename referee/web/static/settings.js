// The settings.

import { button, dialog, h, toggle } from "./dom.js";
import { gameOf } from "./games.js";
import { ask, view } from "./link.js";
import { closeButton, lastRow } from "./parts/dialogs.js";
import { localVoice } from "./voice/voices.js";
import { t } from "./words.js";

export function openSettings() {
  const setting = (name) =>
    toggle(t(`setting.${name}`), view.settings[name], (isOn) => ask("settings", { [name]: isOn }));
  const record = setting("record");
  record.firstChild.disabled = Boolean(view.game);
  const test = button(t("voice.test"), () => ask("test_sound"));
  const own = gameOf(view.plays).settings.map(setting);
  const [sounds, speech] = [setting("sounds"), setting("speak")];
  const followSounds = () => (speech.firstChild.disabled = !sounds.firstChild.checked);
  sounds.addEventListener("change", followSounds);
  followSounds();
  const noVoice = !localVoice() && h("p.small", {}, t("voice.none"));
  const settings = h(".stack", {}, own, sounds, speech, noVoice, record);
  dialog(t("settings"), settings, lastRow(test, closeButton()));
}
