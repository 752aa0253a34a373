// The winning team, the best speakers, the last turn's cards, and what comes next.

import { button, fitted, h, keyed, part } from "../dom.js";
import { view } from "../link.js";
import { endTools, figureTable, winnerWords } from "../parts/standings.js";
import { replayKeys, watchButton } from "../replay/during.js";
import { t } from "../words.js";
import { answerKeys, undo } from "./calls.js";
import { advice, lastTurn, scoreTiles, seatOf } from "./score.js";

const OUTCOMES = ["guessed", "buzzed", "passed"];

function bestSpeakers(speakers) {
  if (!speakers.length) return null;
  const heads = OUTCOMES.map((outcome) => t(`outcome.${outcome}`));
  const row = (speaker) => [speaker.name, seatOf(speaker.team), ...OUTCOMES.map((x) => speaker[x])];
  return [h("h2", {}, t("best_speakers")), figureTable(heads, speakers.map(row))];
}

export function endScreen() {
  const headline = part(".winner", (name) => fitted("p.headline", winnerWords(name)));
  const [tiles, speakers] = [scoreTiles(true), part("section", bestSpeakers)];
  const [cards, help] = [part("section.recap", lastTurn), part("section.stack.help", advice)];
  const undoButton = button(keyed(t("undo"), "U"), undo);
  const tools = endTools(undoButton, watchButton(null));
  return {
    element: h(".end", {}, headline, tiles, tools, h(".figures", {}, speakers, cards), help),
    keys: () => (view.game.is_over ? replayKeys(null) : answerKeys(view.game.suggestion)),
    show({ game }) {
      headline.show(game.winner);
      tiles.update(game);
      speakers.show(game.speakers);
      cards.show(game.last_turn, !game.is_over && game.suggestion, game.is_over);
      help.show(game.last_turn, game.microphones);
      undoButton.hidden = !game.can_undo;
    },
  };
}
