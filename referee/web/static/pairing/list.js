// The paired phones: whether each is connected, what it is used for, and the way to withdraw it.

import { button, h, part, select } from "../dom.js";
import { t } from "../words.js";
import { offeredUses, useOf } from "./uses.js";

export const useOptions = (uses) => uses.map((use) => [use, t(`pairing.use.${use}`)]);

export function phoneList(assign, withdraw) {
  function row({ id, device, name, use }, offered) {
    const options = useOptions([...new Set([...offered, use])]);
    const choice = select(t("pairing.use_of", { name }), options, use, (chosen) => {
      choice.value = use;
      assign({ device, name }, chosen);
    });
    choice.disabled = !offered.length;
    const label = { "aria-label": `${t("pairing.withdraw")}: ${name}` };
    const remove = button(t("pairing.withdraw"), () => withdraw(id), "", label);
    return h(".row.entry", {}, h(".grow", {}, h("b", {}, name), h(".state")), choice, remove);
  }
  const element = part(".paired", (phones, offered) => [
    phones.length > 0 && h("h2", {}, t("pairing.paired")),
    phones.map((phone) => row(phone, offered)),
  ]);
  // A phone that comes and goes must not redraw a list that somebody has open.
  element.update = (view) => {
    const { phones } = view.pairing;
    const facts = (p) => ({ id: p.id, device: p.device, name: p.name, use: useOf(p, view) });
    element.show(phones.map(facts), offeredUses(view));
    element.querySelectorAll(".state").forEach((state, n) => {
      state.textContent = t(phones[n].is_connected ? "pairing.connected" : "pairing.away");
      state.classList.toggle("on", phones[n].is_connected);
    });
  };
  return element;
}
