// These word Taco Cat's calls in the replay. games.js says what each function returns.

import { listed, t } from "../words.js";
import { deedWords } from "./deeds.js";

export function rulingWords({ type, player: name, players, reason, because }) {
  if (type === "wins") return t("wins", { name });
  if (type === "unsure") return `${t(`unsure.${reason}`).replace(/\?$/, "")}: ${listed(players)}`;
  const deed = deedWords({ reason, because });
  return type === "takes_pile" ? `${name} ${deed}` : t("replay.perhaps", { name, deed });
}

export const standingWords = (name) => t(`replay.pile_of.${name ? "someone" : "none"}`, { name });
export const question = () => t("who_takes");
export const claimants = ({ reason, players }) =>
  ["doubtful_count", "overruled_win"].includes(reason) ? players : [];
export { sumLine } from "./sum.js";
