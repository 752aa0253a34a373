// The winner, the reaction times, the closest finishes, and what comes next.

import { callPicture, callWords } from "./calls.js";
import { fitted, h, part } from "./dom.js";
import { eveningSection } from "./evening/section.js";
import { endTools, figureTable, winnerWords } from "./parts/standings.js";
import { noticeBox, numbAtFirst } from "./parts/steady.js";
import { reversalWords, undoButtons } from "./parts/undoing.js";
import { redo, undo } from "./play.js";
import { replayKeys, watchButton } from "./replay/during.js";
import { number, t } from "./words.js";

function reactions({ players, reactions }) {
  const seconds = (value) => (value === undefined ? "–" : `${number(value, 2)}\u00a0s`);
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
  const headline = part(".winner", (name) => fitted("p.headline", winnerWords(name)));
  const figures = part(".figures", (game, isHost) => [reactions(game), closest(game, isHost)]);
  const [undoing, reversal] = [undoButtons(undo, redo), part("p.reversal", String)];
  const corrections = h(".stack.corrections", {}, undoing, reversal);
  const [tools, noticeSlot] = [endTools(watchButton(null, true)), noticeBox()];
  const evening = eveningSection();
  return numbAtFirst({
    element: h(".end", {}, headline, tools, corrections, figures, evening, noticeSlot),
    noticeSlot,
    keys: () => ({ u: undo, y: redo, ...replayKeys(null) }),
    show({ game, is_host, ...rest }) {
      evening.show(rest);
      const { players, reactions, closest, number, winner } = game;
      headline.show(winner);
      figures.show({ players, reactions, closest, number }, is_host);
      undoing.show(game);
      reversal.show(reversalWords({ game }));
    },
  });
}
