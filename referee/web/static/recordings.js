// The ways from the rest of the page to the recordings, and the offer to resume a game.

import { button, h } from "./dom.js";
import { ask } from "./link.js";
import { when, whoPlayed } from "./replay/describing.js";
import "./replay/main.js";
import { NEW_VIDEO, SHELF, go } from "./replay/places.js";
import { t } from "./words.js";

export const openRecordings = () => go(SHELF);
export const openVideo = () => go(NEW_VIDEO);

// The latest of the game that is being played, if it broke off.
export function resumable({ recordings, plays }) {
  const latest = recordings.find(({ game, is_check }) => game === plays && !is_check);
  return latest?.can_resume ? latest : null;
}

export function resumeOffer(game) {
  if (!game) return null;
  const text = t("resume.offer", { players: whoPlayed(game), when: when(game.started) });
  const resume = () => ask("resume_game", { name: game.name });
  return h("p.offer", {}, text, button(t("resume"), resume, ".main"));
}
