// These word Taboo's calls in the replay. games.js says what each function returns.

import { t } from "../words.js";

export function rulingWords(ruling) {
  const { type, player, team, rule, reason } = ruling;
  if (type === "point") return t(`replay.point.${reason}`, { name: team });
  if (reason === "guess") return t("breach.guess", ruling);
  return `${player}: ${t(`breach.${rule ?? reason}`, ruling)}`;
}

export const standingWords = (name) => t(`replay.point_of.${name ? "someone" : "none"}`, { name });
export const question = () => t("replay.whose_point");
