// These parts keep a tap or a key from doing what it was not meant for.

import { h } from "../dom.js";
import { view } from "../link.js";

// A finger that lands this soon after a change was on its way to what was there before.
export const REACTION_MS = 700;

// Each button has a cell of its own, which stays empty while the button is not offered.
export const cells = (...buttons) => buttons.map((button) => h(".cell", {}, button));

// A screen shows the page's notices in this, where they take no room from any button.
export const noticeBox = () => h(".notices", { role: "status" });

// A tap that was meant for the last screen must not land on what has taken its place.
export function numbAtFirst(screen) {
  screen.element.inert = true;
  setTimeout(() => (screen.element.inert = false), REACTION_MS);
  return screen;
}

// A button that kept the focus would be pressed again by Space or Enter.
function dropFocus({ target }) {
  if (view?.game && !target.closest("dialog")) target.closest("button")?.blur();
}

document.addEventListener("click", dropFocus, { capture: true });
