// These choices set a game's house rules. Each asks the referee to change only its own key.

import { toggle } from "../dom.js";
import { ask } from "../link.js";
import { language, t } from "../words.js";
import { labelled } from "./choices.js";

const MODES = ["call", "suggest", "off"];

// A table file may hold a number that is not among the `usual` ones.
export function numberChoice(key, usual, chosen, unit) {
  const numbers = [...new Set([...usual, chosen])].toSorted((a, b) => a - b);
  const options = numbers.map((n) => [n, t(unit, { n: n === 1 ? n : n.toLocaleString(language) })]);
  return labelled(t(key), options, chosen, (value) => ask("table", { [key]: Number(value) }));
}

// `calls` says for each offence whether it is called, suggested or allowed.
export function callChoices(calls) {
  const modes = MODES.map((mode) => [mode, t(`mode.${mode}`)]);
  return Object.entries(calls).map(([rule, chosen]) =>
    labelled(t(`rule.${rule}`), modes, chosen, (mode) => ask("table", { calls: { [rule]: mode } })),
  );
}

export function ruleSwitch(key, isOn, label = t(key)) {
  return toggle(label, isOn, (next) => ask("table", { [key]: next }));
}
