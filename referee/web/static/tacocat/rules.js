// The set-up's step in which the table chooses which fouls are called, and the time limits.

import { h, part } from "../dom.js";
import { callChoices, numberChoice, ruleSwitch } from "../parts/rules.js";
import { t } from "../words.js";

const USUAL_SECONDS = {
  slap_seconds: [2, 3, 4, 5, 8],
  no_word_seconds: [1, 1.5, 2, 3, 5],
  missed_turn_seconds: [3, 5, 8, 12, 20],
  gesture_seconds: [0.3, 0.4, 0.5, 0.7, 1],
};

function houseRules(house) {
  const seconds = (key) => numberChoice(key, USUAL_SECONDS[key], house[key], "seconds");
  return [
    h("p.small", {}, t("rules.fouls")),
    callChoices(house.calls),
    h("h3", {}, t("rules.times")),
    ["slap_seconds", "no_word_seconds", "missed_turn_seconds"].map(seconds),
    h("h3", {}, t("step.gestures")),
    ruleSwitch("gestures", house.gestures, t("gestures.check")),
    house.gestures && [
      seconds("gesture_seconds"),
      ruleSwitch("strict_gestures", house.strict_gestures),
    ],
  ];
}

export function rulesStep() {
  const rules = part(".stack.rules", houseRules);
  const element = h("details", {}, h("summary", {}, t("rules.open")), rules);
  const keys = ["calls", "gestures", "strict_gestures", ...Object.keys(USUAL_SECONDS)];
  element.show = (table) => rules.show(Object.fromEntries(keys.map((key) => [key, table[key]])));
  return element;
}
