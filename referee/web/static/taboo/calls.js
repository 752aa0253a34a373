// A buzz, a suggestion or a point in words, and the table's answers to it.

import { button, h, keyed } from "../dom.js";
import { ask, view } from "../link.js";
import { replayKeys, watchButton } from "../replay/during.js";
import { t } from "../words.js";

export const undo = () => view.game.can_undo && ask("undo", { call: view.game.calls });
const replay = (call) => ask("replay", { call: call.number });
const confirm = (call) => ask("confirm", { call: call.number });

// The keys of every screen of the game. `suggestion` is the one that the screen shows.
export function answerKeys(suggestion) {
  const heard = [suggestion, view.game.call].find((call) => call?.has_sound);
  return {
    u: undo,
    ...replayKeys(suggestion ?? view.game.call),
    ...(heard && { r: () => replay(heard) }),
    ...(suggestion?.rule && { enter: () => confirm(suggestion) }),
  };
}

// What was heard, against which word, and by which rule. The scoreboard is not told.
export function breach({ type, rule, heard, word, cards_ago }) {
  const isGone = rule === "word" && (type === "buzz" || cards_ago > 0);
  return rule ? t(`breach.${rule}${isGone ? ".gone" : ""}`, { heard, word }) : "";
}

export function replayButton(call, key) {
  const label = `▶\ufe0e ${t("replay.hear")}`;
  return call.has_sound && button(key ? keyed(label, key) : label, () => replay(call));
}

function strip(kind, headline, detail, ...answers) {
  return h(
    `.verdict.${kind}`,
    {},
    h(".grow", {}, h("p.what", {}, headline), detail && h("p.why", {}, detail)),
    h(".row", {}, answers),
  );
}

export function suggestionStrip(call) {
  const dismiss = call.is_latest && button(keyed(t("dismiss"), "U"), undo);
  const answers = [
    replayButton(call, "R"),
    watchButton(call, true),
    button(keyed(t("confirm"), "↵"), () => confirm(call), ".main"),
    dismiss,
  ];
  const headline = t(call.cards_ago ? "call.perhaps.earlier" : "call.perhaps", {
    name: call.player,
  });
  return strip("doubt", headline, breach(call), call.rule && answers);
}

export function callStrip(call, isAlone) {
  if (call.type === "point")
    return strip(call.reason, t(`call.${call.reason}`, call), "", watchButton(call, isAlone));
  if (call.type !== "buzz") return strip("cancelled", t("call.cancelled"));
  const takeBack = isAlone && call.rule && button(keyed(t("take_back"), "U"), undo);
  const gainers = view.game.teams.find(({ players }) => !players.includes(call.player));
  const headline = t("call.buzz", { team: gainers.name });
  return strip(
    "buzzed",
    headline,
    breach(call),
    replayButton(call, isAlone && "R"),
    watchButton(call, isAlone),
    takeBack,
  );
}
