// The evening's standings, for the home page and the end of a game.

import { button, h, part } from "../dom.js";
import { view } from "../link.js";
import { askIfSure } from "../parts/asking.js";
import { t } from "../words.js";
import { openRenaming } from "./renaming.js";
import { honours, notes, peopleTable } from "./table.js";

function hostButtons() {
  const clear = () => askIfSure("evening.clear.sure", "clear_evening");
  return [button(t("evening.rename"), openRenaming), button(t("evening.clear"), clear)];
}

const figures = (evening) => [honours(evening), peopleTable(evening), notes(evening)];

// The buttons come before the figures, so that a change of those moves none.
export function eveningSection() {
  const heading = h(".heading", {}, h("h2", {}, t("evening.title")), view.is_host && hostButtons());
  const body = part(".body", figures);
  const element = h("section.evening", {}, heading, body);
  element.show = ({ evening, is_demo }) => {
    element.hidden = is_demo || evening.people.length === 0;
    body.show(evening);
  };
  return element;
}
