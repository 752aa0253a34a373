// A buzz, a suggestion or a point in words, and the table's answers to it.

import { button, h, keyed } from "../dom.js";
import { ask, view } from "../link.js";
import { replayKeys, watchButton } from "../replay/during.js";
import { t } from "../words.js";

export const undo = () => view.game.can_undo && ask("undo", { call: view.game.calls });
export const replay = (call) => ask("replay", { call: call.number });
const confirm = (call) => ask("confirm", { call: call.number });
const challenge = (call) => ask("challenge", { call: call.number });
const canChallenge = (call) => call && call.type !== "cancelled" && !view.game.is_over;

// To hear or see a call again during a turn is to challenge it, so the clock waits for the answer.
const stopClock = (call) =>
  view.game.turn && !view.game.challenge && canChallenge(call) && challenge(call);
const hear = (call) => Promise.all([replay(call), stopClock(call)]);

// The keys of every screen of the game. `suggestion` is the one that the screen shows.
export function answerKeys(suggestion) {
  const call = suggestion ?? view.game.call;
  const heard = [suggestion, view.game.call].find((each) => each?.has_sound);
  return {
    u: undo,
    ...replayKeys(call, () => stopClock(call)),
    ...(heard && { r: () => hear(heard) }),
    ...(canChallenge(call) && { c: () => challenge(call) }),
    ...(suggestion?.rule && { enter: () => confirm(suggestion) }),
  };
}

// What was heard, against which word, and by which rule. The scoreboard is not told.
export function breach({ type, rule, heard, word, cards_ago }) {
  const isGone = rule === "word" && (type === "buzz" || cards_ago > 0);
  return rule ? t(`breach.${rule}${isGone ? ".gone" : ""}`, { heard, word }) : "";
}

export function againButtons(call, hasKeys) {
  const label = `▶\ufe0e ${t("replay.hear")}`;
  return [
    call.has_sound && button(hasKeys ? keyed(label, "R") : label, () => hear(call), ".hear"),
    watchButton(call, hasKeys, () => stopClock(call)),
  ];
}

export function challengeButton(call, hasKey) {
  const label = hasKey ? keyed(t("challenge"), "C") : t("challenge");
  return canChallenge(call) && button(label, () => challenge(call), ".challenge");
}

function headlineOf(call) {
  if (call.type === "point") return t(`call.${call.reason}`, call);
  if (call.type === "cancelled") {
    return t(call.reason === "compound" ? "call.compound" : "call.cancelled");
  }
  const teamOf = (isOwn) => view.game.teams.find((x) => x.players.includes(call.player) === isOwn);
  if (call.type === "buzz") return t("call.buzz", { team: teamOf(false).name });
  if (call.is_guess) return t("call.perhaps.guessed", { team: teamOf(true).name });
  return t(call.cards_ago ? "call.perhaps.earlier" : "call.perhaps", { name: call.player });
}

// A call in words, with its `corner` button beside them and its `answers` below.
export function strip(call, corner, ...answers) {
  const kind = { point: call.reason, buzz: "buzzed", suggestion: "doubt" }[call.type] ?? call.type;
  const remark = (call.because && `because.${call.because}`) ?? (call.note && `note.${call.note}`);
  const why = call.note && call.rule === "table" ? "" : breach(call);
  return h(
    `.verdict.${kind}`,
    {},
    h(".grow", {}, h("p.what", {}, headlineOf(call)), why && h("p.why", {}, why)),
    corner,
    remark && h("p.remark", {}, t(remark)),
    h(".row", {}, answers),
  );
}

export function suggestionStrip(call) {
  const yes = keyed(t(call.is_guess ? "confirm.guessed" : "confirm"), "↵");
  const guessed = () => ask("guessed", { deal: call.deal });
  const answers = [
    button(yes, () => confirm(call), ".main"),
    call.may_be_guess && !call.is_guess && button(t("team_got_it"), guessed, ".main"),
    call.is_latest && button(keyed(t("dismiss"), "U"), undo),
    againButtons(call, true),
  ];
  return strip(call, challengeButton(call, true), call.rule && answers);
}

export function callStrip(call, isAlone) {
  if (call.type === "cancelled") return strip(call);
  const takeBack = isAlone && call.rule && button(keyed(t("take_back"), "U"), undo);
  const isScoreboard = view.role === "scoreboard";
  const answers = [takeBack, !isScoreboard && againButtons(call, isAlone)];
  return strip(call, challengeButton(call, isAlone), answers);
}
