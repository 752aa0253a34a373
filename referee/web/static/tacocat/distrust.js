// The referee says which calls the table keeps overruling, and the likely cause.

import { button } from "../dom.js";
import { listed, t } from "../words.js";
import { openCheck } from "./check.js";

// A check has no chant and no gestures, so it can show nothing about these.
const BEYOND_A_CHECK = ["noise", "voice", "gestures"];

export function distrustNotices({ game, is_host, check }) {
  return game.distrust.map(({ about, cause, players }) => [
    `${t("distrust", { calls: t(`calls.${about}`) })} `,
    t(`cause.${cause}`, { names: listed(players) }),
    is_host && check.can_begin && !BEYOND_A_CHECK.includes(cause) && button(t("check"), openCheck),
  ]);
}
