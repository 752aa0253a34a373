// A point is taken from a turn that is over only once the table has seen what that comes to.

import { h } from "../dom.js";
import { ask, view } from "../link.js";
import { isSure } from "../parts/asking.js";
import { listed, t } from "../words.js";

function outcomeWords({ winner }, game) {
  if (winner === game.winner) return null;
  return winner ? t("undo.makes_win", { team: winner }) : t("undo.ends_win", { team: game.winner });
}

function isSureOfReach(game) {
  const reach = game.undo_reach;
  const score = listed(game.teams.map((team, seat) => `${team.name} ${reach.score[seat]}`));
  const outcome = h("b", {}, outcomeWords(reach, game));
  const more = [t("undo.reach", { name: reach.speaker, score }), outcome];
  return isSure(t("undo.sure", { team: game.undo.team }), more, t("take_back"));
}

export async function undo() {
  const { game } = view;
  if (!game.undo) return;
  if (!game.undo_reach || (await isSureOfReach(game))) ask("undo", { call: game.calls });
}

export const redo = () => view.game.redo && ask("redo", { call: view.game.calls });
