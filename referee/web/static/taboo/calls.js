// A buzz, a suggestion or a point in words, and the table's answers to it.

import { button, h, keyed, part } from "../dom.js";
import { ask, view } from "../link.js";
import { cells } from "../parts/steady.js";
import { reversalWords } from "../parts/undoing.js";
import { pauseOf } from "../pausing.js";
import { replayKeys, watchButton } from "../replay/during.js";
import { t } from "../words.js";
import { redo, undo } from "./undoing.js";

export const replay = (call) => ask("replay", { call: call.number });
const confirm = (call) => ask("confirm", { call: call.number });
const challenge = (call) => ask("challenge", { call: call.number });
const canChallenge = (call) => call && call.type !== "cancelled" && !view.game.is_over;

// To hear or see a call again during a turn is to challenge it, so the clock waits for the answer.
const stopClock = (call) =>
  view.game.turn && !view.game.challenge && canChallenge(call) && challenge(call);
const hear = (call) => Promise.all([replay(call), stopClock(call)]);

// The newer of the two is the one that can be heard, seen and challenged.
const inQuestion = (suggestion, call) =>
  !suggestion || (canChallenge(call) && call.number > suggestion.number) ? call : suggestion;

// The keys of every screen of the game. `suggestion` is the one that the screen shows.
export function answerKeys(suggestion) {
  const call = inQuestion(suggestion, view.game.call);
  const heard = [call, suggestion, view.game.call].find((each) => each?.has_sound);
  return {
    u: undo,
    y: redo,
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

export function strip(call) {
  const kind = { point: call.reason, buzz: "buzzed", suggestion: "doubt" }[call.type] ?? call.type;
  const remark = (call.because && `because.${call.because}`) ?? (call.note && `note.${call.note}`);
  const why = call.note && call.rule === "table" ? "" : breach(call);
  return h(
    `.verdict.${kind}`,
    {},
    h("p.what", {}, headlineOf(call)),
    why && h("p.why", {}, why),
    remark && h("p.remark", {}, t(remark)),
  );
}

function strips(call, suggestion, reversal, hint) {
  const isNews = call && !reversal && (!suggestion || call.number > suggestion.number);
  const all = [
    reversal && h(".verdict", {}, h("p.what", {}, reversal)),
    suggestion && strip(suggestion),
    isNews && strip(call),
  ].filter(Boolean);
  return all.length ? all : hint && h("p.hint", {}, hint);
}

// A buzz, a point for the team and a no each have their own place, whatever is suggested.
function replies(call, suggestion, isPaused) {
  const asked = suggestion?.rule ? suggestion : {};
  const scoring = (label, onclick) => button(label, onclick, ".main", { disabled: isPaused });
  const yes = (label) => scoring(keyed(t(label), "↵"), () => confirm(asked));
  const guessed = () => ask("guessed", { deal: asked.deal });
  const subject = inQuestion(suggestion, call);
  const isOpen = canChallenge(subject) && (view.role !== "scoreboard" || subject.rule);
  return cells(
    asked.rule && !asked.is_guess && yes("confirm"),
    asked.is_guess
      ? yes("confirm.guessed")
      : asked.may_be_guess && scoring(t("team_got_it"), guessed),
    asked.is_latest && button(keyed(t("dismiss"), "U"), undo),
    ...(isOpen ? againButtons(subject, true) : [null, null]),
    challengeButton(subject, true),
  );
}

// The latest calls have a box of their own size, below anything `above`. Their answers follow it.
export function callBox(above) {
  const [calls, buttons] = [part(".verdicts", strips), part(".cells.replies", replies)];
  calls.setAttribute("aria-live", "polite");
  const element = h(".calling", {}, h(".bulletin", {}, above, calls), buttons);
  element.show = (suggestion, hint) => {
    const { call, can_replay, is_over, winner } = view.game;
    const isPaused = Boolean(pauseOf(view)) && winner === null;
    calls.show(call, suggestion, reversalWords(view), hint);
    buttons.show(call, suggestion, isPaused, can_replay, is_over);
  };
  return element;
}
