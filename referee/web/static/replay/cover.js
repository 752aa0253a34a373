// A screen that covers the whole page. Whatever is on the page goes on beneath it.

import { h } from "../dom.js";

// `screen` has an `element`, and a `close` that is called when the cover goes.
export function cover(label, screen) {
  const box = h("dialog.replay", { "aria-label": label, tabIndex: -1 }, screen.element);
  box.addEventListener("close", () => {
    screen.close();
    box.remove();
  });
  document.body.append(box);
  box.showModal();
  box.focus();
  return box;
}

// Its message lies over the screen, so that no button moves when one comes or goes.
export const floatingProblem = () => h("p.problem.floating", { role: "alert" });
