// Which of Taco Cat's screens goes with the referee's view.

import { h } from "./dom.js";
import { endScreen } from "./end.js";
import { playScreen } from "./play.js";
import { setupScreen } from "./setup.js";
import { distrustNotices } from "./tacocat/distrust.js";
import { t } from "./words.js";

function waitingScreen() {
  return { element: h("p.waiting", {}, t("guest.waiting")), show() {} };
}

export function notices(view) {
  const { strain, winner } = view.game;
  const distrust = winner === null ? distrustNotices(view) : [];
  return [...(strain ? [t(`strain.${strain}`)] : []), ...distrust];
}

export function screenFor({ game, is_host }) {
  if (!game) return is_host ? setupScreen : waitingScreen;
  return game.winner !== null || game.is_over ? endScreen : playScreen;
}
