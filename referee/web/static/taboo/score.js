// The teams' scores, and the cards of the turn that has just ended.

import { h } from "../dom.js";
import { ask, view } from "../link.js";
import { countTiles } from "../parts/standings.js";
import { cells } from "../parts/steady.js";
import { t } from "../words.js";
import { againButtons, breach, challengeButton } from "./calls.js";

export const seatOf = (team) => view.game.teams.findIndex(({ name }) => name === team);

function correct(team, change) {
  const points = () => Math.max(view.game.teams[seatOf(team)].score + change, 0);
  ask("set_score", () => ({ team, points: points() }));
}

export function scoreTiles(hasCorrections) {
  const element = countTiles(correct);
  element.update = ({ teams, turn, is_over }) =>
    element.showCounts(teams, "score", turn?.team, hasCorrections && !is_over);
  return element;
}

function playedCard({ target, outcome, team, call }) {
  const result = t(`outcome.${outcome ?? "unfinished"}`);
  const isReplayed = view.game.is_over && call?.type === "buzz";
  const buttons = isReplayed ? againButtons(call).filter(Boolean) : [challengeButton(call)];
  return h(
    "li",
    {},
    h(
      ".grow",
      {},
      h("b", {}, target ?? t("card.unread")),
      h("p.small", {}, call?.rule ? `${result}: ${breach(call)}` : result),
    ),
    h(".cells", {}, cells(...buttons)),
    h(".cell", {}, team !== null && h(`span.gain.player-${seatOf(team)}`, {}, `+1 ${team}`)),
  );
}

// Why the referee only asked during the turn, and what would help.
export function advice(turn, microphones) {
  if (!turn?.doubts.length) return null;
  const key = (because) => (because === "voice" && microphones > 1 ? "voice.two" : because);
  const lines = turn.doubts.map((because) => h("p", {}, t(`because.${key(because)}.help`)));
  return [h("h2", {}, t("because.title")), lines];
}

export function lastTurn(turn) {
  if (!turn) return null;
  return [
    h("h2", {}, t("last_turn", { name: turn.speaker })),
    h("ul.played", {}, turn.cards.map(playedCard)),
  ];
}
