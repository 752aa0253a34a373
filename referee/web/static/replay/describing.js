// A recording in words.

import { gameOf } from "../games.js";
import { language, listed, t } from "../words.js";

export function when(iso) {
  return new Date(iso).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

export function whoPlayed({ players, teams }) {
  const sides = Object.entries(teams).map(([team, names]) => `${team} (${names.join(", ")})`);
  return listed(sides.length ? sides : players);
}

export const joined = (facts) => facts.filter(Boolean).join(" · ");

export function whatWasPlayed(game) {
  const source = game.video ? t("shelf.from", { name: game.video }) : t("shelf.from_video");
  return joined([
    gameOf(game.game).name,
    when(game.started),
    t("minutes", { n: Math.ceil(game.seconds / 60) }),
    game.is_video && source,
    game.winner && t("wins", { name: game.winner }),
    game.is_live && t("shelf.live"),
    game.is_half_judged && t("recording.half_judged"),
    game.is_score_only && t("recording.score_only"),
    game.is_check && t("recording.check"),
  ]);
}

export function howItIsKept({ bytes, spared_for: reason, is_stored: isStored }) {
  const why = isStored ? reason && t(`spared.${reason}`) : t("shelf.elsewhere");
  return joined([`${Math.ceil(bytes / 1e6)} MB`, why]);
}
