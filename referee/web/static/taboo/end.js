// The winning team, the best speakers, the last turn's cards, and what comes next.

import { fitted, h, part } from "../dom.js";
import { eveningSection } from "../evening/section.js";
import { view } from "../link.js";
import { endTools, figureTable, winnerWords } from "../parts/standings.js";
import { noticeBox } from "../parts/steady.js";
import { undoButtons } from "../parts/undoing.js";
import { replayKeys, watchButton } from "../replay/during.js";
import { t } from "../words.js";
import { answerKeys, callBox } from "./calls.js";
import { advice, lastTurn, scoreTiles, seatOf } from "./score.js";
import { redo, undo } from "./undoing.js";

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
  const noticeSlot = noticeBox();
  const [undoing, calls] = [undoButtons(undo, redo), callBox(noticeSlot)];
  const [tools, figures] = [endTools(watchButton(null)), h(".figures", {}, speakers, cards)];
  const corrections = h(".stack.corrections", {}, tiles, undoing, calls);
  const evening = eveningSection();
  return {
    element: h(".end", {}, headline, tools, corrections, figures, help, evening),
    noticeSlot,
    keys: () => (view.game.is_over ? replayKeys(null) : answerKeys(view.game.suggestion)),
    show({ game, ...rest }) {
      evening.show(rest);
      headline.show(game.winner);
      tiles.update(game);
      speakers.show(game.speakers);
      cards.show(game.last_turn, game.is_over);
      calls.show(!game.is_over && game.suggestion);
      help.show(game.last_turn, game.microphones);
      undoing.show(game);
    },
  };
}
