// Which of Taboo's screens goes with the referee's view.

import { h, part } from "../dom.js";
import { numbAtFirst } from "../parts/steady.js";
import { t } from "../words.js";
import { betweenScreen } from "./between.js";
import { challengeScreen } from "./challenge.js";
import { endScreen } from "./end.js";
import { roleButtons, takeUpRole } from "./roles.js";
import { setupScreen } from "./setup.js";
import { turnScreen } from "./turn.js";

export { roleChoice } from "./roles.js";

function waitingScreen() {
  const roles = part(".stack", roleButtons);
  const element = h(".lobby", {}, h("p.waiting", {}, t("guest.waiting")), roles);
  return { element, show: ({ role }) => roles.show(role) };
}

const inTurn = () => numbAtFirst(turnScreen());
const inChallenge = () => numbAtFirst(challengeScreen());
const afterTurn = () => numbAtFirst(betweenScreen());
const afterGame = () => numbAtFirst(endScreen());

export function notices({ game, faults }) {
  const isDeafByChoice = !game.listens && !faults.length;
  return [
    ...(isDeafByChoice ? [`${t("microphone.none")}. ${t("without_microphone")}`] : []),
    ...(game.is_behind ? [t("behind")] : []),
  ];
}

export function screenFor({ game, is_host }) {
  takeUpRole(is_host);
  if (!game) return is_host ? setupScreen : waitingScreen;
  if (game.challenge) return inChallenge;
  if (game.turn || game.takes_late_buzz) return inTurn;
  return game.winner !== null || game.is_over ? afterGame : afterTurn;
}
