// The teams' scores, and the cards of the turn that has just ended.

import { button, fitted, h, part } from "../dom.js";
import { ask, view } from "../link.js";
import { watchButton } from "../replay/during.js";
import { t } from "../words.js";
import { breach, replayButton, suggestionStrip } from "./calls.js";

export const seatOf = (team) => view.game.teams.findIndex(({ name }) => name === team);

function correct(team, change) {
  const points = () => Math.max(view.game.teams[seatOf(team)].score + change, 0);
  ask("set_score", () => ({ team, points: points() }));
}

// Its buttons outlive a change of score, which may come in the middle of a tap.
export function scoreTiles(hasCorrections) {
  const tile = (name, seat, canCorrect) => {
    const step = (sign, change, label) =>
      canCorrect &&
      button(sign, () => correct(name, change), ".quiet", { "aria-label": t(label, { name }) });
    const count = [step("−", -1, "count.fewer"), h("output"), step("+", 1, "count.more")];
    return h(`.tile.player-${seat}`, {}, fitted("p.who", name), h(".count", {}, count));
  };
  const element = part(".tiles", (names, canCorrect) =>
    names.map((name, seat) => tile(name, seat, canCorrect)),
  );
  element.update = ({ teams, turn, is_over }) => {
    const names = teams.map(({ name }) => name);
    element.show(names, hasCorrections && !is_over);
    teams.forEach(({ name, score }, seat) => {
      element.children[seat].querySelector("output").value = score;
      element.children[seat].classList.toggle("on-turn", name === turn?.team);
    });
  };
  return element;
}

function playedCard({ target, outcome, team, buzz }) {
  const result = t(`outcome.${outcome ?? "unfinished"}`);
  return h(
    "li.row",
    {},
    h(
      ".grow",
      {},
      h("b", {}, target ?? t("card.unread")),
      h("p.small", {}, buzz ? `${result}: ${breach(buzz)}` : result),
    ),
    buzz && [replayButton(buzz), watchButton(buzz)],
    team !== null && h(`span.gain.player-${seatOf(team)}`, {}, `+1 ${team}`),
  );
}

export function lastTurn(turn, suggestion) {
  if (!turn) return null;
  return [
    h("h2", {}, t("last_turn", { name: turn.speaker })),
    suggestion && suggestionStrip(suggestion),
    h("ul.played", {}, turn.cards.map(playedCard)),
  ];
}
