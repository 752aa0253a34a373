// A table may add a second microphone, which stays with the speaker.

import { levelMeter } from "../devices.js";
import { h, part, select } from "../dom.js";
import { ask } from "../link.js";
import { t } from "../words.js";

function speakersChoice(own, microphones) {
  const named = new Map([...microphones, ...(own ? [own] : [])].map(({ id, name }) => [id, name]));
  const none = ["", t(own ? "microphone.second.remove" : "microphone.second.add")];
  const choose = (id) => ask("settings", { speaker_microphone: id });
  return select(t("microphone.second"), [none, ...named], own?.id ?? "", choose);
}

// A computer that has only one microphone shows none of this.
export function secondMicrophone() {
  const choice = part(".grow", speakersChoice);
  const meter = levelMeter(t("microphone.second.level"));
  const how = h("p.small", {}, t("microphone.second.how"));
  const element = h(".stack", {}, how, h(".row", {}, choice, meter));
  element.show = ({ microphone, microphones, speaker_microphone: own }) => {
    element.hidden = !microphone || (!own && microphones.length < 2);
    how.hidden = meter.hidden = !own;
    choice.show(own && { id: own.id, name: own.name }, microphones);
    meter.value = own?.level ?? 0;
  };
  return element;
}
