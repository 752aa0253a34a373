// Between two turns: who speaks next, the score, and the cards that were just played.

import { button, fitted, h, keyed, part } from "../dom.js";
import { ask, view } from "../link.js";
import { cells, noticeBox } from "../parts/steady.js";
import { undoButtons } from "../parts/undoing.js";
import { askToEnd, pauseCard, pauseOf, togglePause } from "../pausing.js";
import { watchButton } from "../replay/during.js";
import { t } from "../words.js";
import { answerKeys, callBox } from "./calls.js";
import { roleButtons } from "./roles.js";
import { advice, lastTurn, scoreTiles, seatOf } from "./score.js";
import { redo, undo } from "./undoing.js";

const startTurn = () => view.game.is_settled && ask("start_turn");

function upNext({ team, speaker, is_tie_break }, turns, role, printedCard) {
  const seat = seatOf(team);
  const [own, others] = [view.game.teams[seat], view.game.teams[1 - seat]];
  const chip = (name) =>
    button(name, () => ask("choose_speaker", { speaker: name }), "", {
      "aria-pressed": name === speaker,
    });
  const hasSeating = !(printedCard && role === "scoreboard");
  const count = { n: turns.begun + 1, total: turns.regular };
  return h(
    `.call.next.player-${seat}`,
    {},
    h(
      ".text",
      {},
      h("p.small", {}, is_tie_break ? t("tie_break") : t("turn_count", count)),
      fitted("p.headline", t("next", { name: speaker, team })),
      !turns.begun && h("p", {}, t("how_to_play")),
      hasSeating && h("b", {}, t(`seating.${role}`, { name: speaker, team, others: others.name })),
      printedCard && h("b", {}, t(printedCard)),
    ),
    h(".choices", {}, h("span", {}, t("who_speaks")), own.players.map(chip)),
    button(keyed(t("start_turn"), "S"), startTurn, ".main.start"),
  );
}

function stageCard(pause, isSettled, ...next) {
  if (pause) return pauseCard(...pause);
  return isSettled ? upNext(...next) : h(".call.guessing", {}, fitted("p.headline", t("time_up")));
}

export function betweenScreen() {
  const [stage, tiles] = [part(".stage", stageCard), scoreTiles(true)];
  const [cards, roles] = [part("section.recap", lastTurn), part("section.stack", roleButtons)];
  const help = part("section.stack.help", advice);
  const noticeSlot = noticeBox();
  const [undoing, calls] = [undoButtons(undo, redo), callBox(noticeSlot)];
  const replay = part(".cell", () => watchButton(null));
  const tools = view.is_host && h(".cells", {}, replay, cells(button(t("end_game"), askToEnd)));
  const side = h(".stack", {}, tiles, undoing, calls, tools, cards, roles, help);
  return {
    element: h(".between", {}, stage, side),
    noticeSlot,
    keys: () => ({
      ...answerKeys(view.game.suggestion),
      s: startTurn,
      ...(pauseOf(view) && { p: togglePause }),
    }),
    show({ game, role }) {
      const printedCard = game.is_printed && (game.has_card ? "card.read" : "card.show_first");
      stage.show(pauseOf(view), game.is_settled, game.next, game.turns, role, printedCard);
      tiles.update(game);
      cards.show(game.last_turn);
      calls.show(game.suggestion);
      help.show(game.last_turn, game.microphones);
      roles.show(role);
      roles.hidden = !game.is_settled; // The cards above may yet come.
      replay.show(game.can_replay);
      undoing.show(game);
    },
  };
}
