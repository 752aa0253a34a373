// Which of Taco Cat's screens goes with the referee's view.

import { h } from "./dom.js";
import { endScreen } from "./end.js";
import { playScreen } from "./play.js";
import { setupScreen } from "./setup.js";
import { t } from "./words.js";

function waitingScreen() {
  return { element: h("p.waiting", {}, t("guest.waiting")), show() {} };
}

export const notices = ({ game }) => (game.strain ? [t(`strain.${game.strain}`)] : []);

export function screenFor({ game, is_host }) {
  if (!game) return is_host ? setupScreen : waitingScreen;
  return game.winner !== null || game.is_over ? endScreen : playScreen;
}
