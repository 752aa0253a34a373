// The winning team, the best speakers, the last turn's cards, and what comes next.

import { button, fitted, h, keyed, part } from "../dom.js";
import { ask, askIfSure, view } from "../link.js";
import { replayKeys, watchButton } from "../replay/during.js";
import { t } from "../words.js";
import { answerKeys, undo } from "./calls.js";
import { lastTurn, scoreTiles, seatOf } from "./score.js";

const OUTCOMES = ["guessed", "buzzed", "passed"];

function bestSpeakers(speakers) {
  if (!speakers.length) return null;
  const heads = OUTCOMES.map((outcome) => h("td", {}, t(`outcome.${outcome}`)));
  const row = (speaker) => {
    const counts = OUTCOMES.map((outcome) => h("td", {}, speaker[outcome]));
    return h("tr", {}, h(`th.player-${seatOf(speaker.team)}`, {}, speaker.name), counts);
  };
  const table = h("table", {}, h("tr", {}, h("td"), heads), speakers.map(row));
  return [h("h2", {}, t("best_speakers")), table];
}

export function endScreen() {
  const headline = part(".winner", (name) =>
    fitted("p.headline", name === null ? t("no_winner") : t("wins", { name })),
  );
  const [tiles, speakers] = [scoreTiles(true), part("section", bestSpeakers)];
  const cards = part("section.recap", lastTurn);
  const undoButton = button(keyed(t("undo"), "U"), undo);
  const tools = h(
    ".tools",
    {},
    button(t("rematch"), () => ask("rematch"), ".main"),
    undoButton,
    watchButton(null),
    view.is_host && [
      button(t("set_up"), () => ask("set_up")),
      button(t("new_group"), () => askIfSure("new_group.sure", "new_group")),
    ],
  );
  return {
    element: h(".end", {}, headline, tiles, tools, h(".figures", {}, speakers, cards)),
    keys: () => (view.game.is_over ? replayKeys(null) : answerKeys(view.game.suggestion)),
    show({ game }) {
      headline.show(game.winner);
      tiles.update(game);
      speakers.show(game.speakers);
      cards.show(game.last_turn, !game.is_over && game.suggestion);
      undoButton.hidden = !game.can_undo;
    },
  };
}
