// A table may add a second microphone, which stays with the speaker.

import { levelMeter, unlisted } from "../devices.js";
import { h, part, select } from "../dom.js";
import { ask, view } from "../link.js";
import { phoneChoices, settingsFor } from "../pairing/uses.js";
import { t } from "../words.js";

function speakersChoice(own, microphones) {
  const all = [...microphones, ...unlisted(own, microphones)];
  const named = new Map(all.map(({ id, name }) => [id, name]));
  const none = ["", t(own ? "microphone.second.remove" : "microphone.second.add")];
  const choose = (id) => {
    const isPhone = view.pairing.phones.some(({ device }) => device === id);
    ask("settings", isPhone ? settingsFor("speaker", id, view) : { speaker_microphone: id });
  };
  return select(t("microphone.second"), [none, ...named], own?.id ?? "", choose);
}

// A computer that has only one microphone and no phone shows none of this.
export function secondMicrophone() {
  const choice = part(".grow", speakersChoice);
  const meter = levelMeter(t("microphone.second.level"));
  const how = h("p.small", {}, t("microphone.second.how"));
  const element = h(".stack", {}, how, h(".row", {}, choice, meter));
  element.show = ({ microphone, microphones, speaker_microphone: own }) => {
    const phones = phoneChoices(view, "microphone");
    element.hidden = !microphone || (!own && microphones.length < 2 && !phones.length);
    how.hidden = meter.hidden = !own;
    choice.show(own && { id: own.id, name: own.name }, [...microphones, ...phones]);
    meter.value = own?.level ?? 0;
  };
  return element;
}
