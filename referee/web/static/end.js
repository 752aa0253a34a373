// The winner, the reaction times, the closest finishes, and what comes next.

import { callPicture, callWords } from "./calls.js";
import { button, h, part } from "./dom.js";
import { endTools, figureTable, winnerWords } from "./parts/standings.js";
import { undo } from "./play.js";
import { replayKeys, watchButton } from "./replay/during.js";
import { number, t } from "./words.js";

function reactions({ players, reactions }) {
  const seconds = (value) => (value === undefined ? "–" : `${number(value, 2)} s`);
  const rows = players.map(({ name, cards }, seat) => {
    const own = Object.hasOwn(reactions, name) ? reactions[name] : {};
    return [name, seat, cards, seconds(own.best), seconds(own.usual), own.races ?? 0];
  });
  const heads = [t("their_cards"), t("reaction.best"), t("reaction.usual"), t("races")];
  return h(
    "section",
    {},
    h("h2", {}, t("reactions")),
    figureTable(heads, rows),
    h("p.small", {}, t("reactions.how")),
  );
}

function closest(game, isHost) {
  const figures = game.closest.map((call) =>
    h(
      "figure",
      {},
      callPicture(call, game.number, isHost),
      h("figcaption", {}, callWords(call)[0]),
      watchButton(call),
    ),
  );
  return (
    figures.length > 0 && h("section", {}, h("h2", {}, t("closest")), h(".finishes", {}, figures))
  );
}

export function endScreen() {
  const element = part(".end", (game, isHost) => [
    h("p.headline", {}, winnerWords(game.winner)),
    h(".figures", {}, reactions(game), closest(game, isHost)),
    endTools(watchButton(null, true), game.can_undo && button(t("not_won"), undo)),
  ]);
  return {
    element,
    keys: () => ({ u: undo, ...replayKeys(null) }),
    show({ game: { players, reactions, closest, number, winner, can_undo }, is_host }) {
      element.show({ players, reactions, closest, number, winner, can_undo }, is_host);
    },
  };
}
