// A point is taken from a turn that is over only once the table has seen what that comes to.

import { button, dialog, h } from "../dom.js";
import { ask, view } from "../link.js";
import { cancelButton, lastRow } from "../parts/dialogs.js";
import { REACTION_MS } from "../parts/steady.js";
import { listed, t } from "../words.js";

function outcomeWords({ winner }, game) {
  if (winner === game.winner) return null;
  return winner ? t("undo.makes_win", { team: winner }) : t("undo.ends_win", { team: game.winner });
}

function askFirst(game, goAhead) {
  const reach = game.undo_reach;
  const score = listed(game.teams.map((team, seat) => `${team.name} ${reach.score[seat]}`));
  function agree() {
    box.close();
    goAhead();
  }
  // The second tap of a double one must not answer the question.
  const yes = button(t("take_back"), agree, ".main", { disabled: true });
  setTimeout(() => (yes.disabled = false), REACTION_MS);
  const box = dialog(
    t("undo.sure", { team: game.undo.team }),
    h("p", {}, t("undo.reach", { name: reach.speaker, score })),
    h("p", {}, h("b", {}, outcomeWords(reach, game))),
    lastRow(cancelButton(), yes),
  );
}

export function undo() {
  const { game } = view;
  const goAhead = () => ask("undo", { call: game.calls });
  if (!game.undo) return;
  if (game.undo_reach) askFirst(game, goAhead);
  else goAhead();
}

export const redo = () => view.game.redo && ask("redo", { call: view.game.calls });
