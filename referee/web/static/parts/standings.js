// These parts show how a game stands, while it is on and at its end.

import { button, fitted, h, part } from "../dom.js";
import { ask, view } from "../link.js";
import { t } from "../words.js";
import { newGroupButton } from "./setup.js";

// The buttons outlive a change of count or turn, which may come in the middle of a tap.
// `correct` gets a name and a change of its count. `footer` draws more on the tile of a name.
export function countTiles(correct, footer = () => null) {
  function tile(name, seat, canCorrect) {
    const step = (sign, change, label) =>
      canCorrect &&
      button(sign, () => correct(name, change), ".quiet", { "aria-label": t(label, { name }) });
    const count = [step("−", -1, "count.fewer"), h("output"), step("+", 1, "count.more")];
    const lines = [fitted("p.who", name), h(".count", {}, count), footer(name, seat)];
    return h(`.tile.player-${seat}`, {}, lines);
  }
  const element = part(".tiles", (names, canCorrect) =>
    names.map((name, seat) => tile(name, seat, canCorrect)),
  );
  element.showCounts = (sides, countKey, onTurn, canCorrect) => {
    const names = sides.map(({ name }) => name);
    element.show(names, canCorrect);
    sides.forEach((side, seat) => {
      element.children[seat].querySelector("output").value = side[countKey];
      element.children[seat].classList.toggle("on-turn", side.name === onTurn);
    });
  };
  return element;
}

export const winnerWords = (name) => (name === null ? t("no_winner") : t("wins", { name }));

const cells = (texts) => texts.map((text) => h("td", {}, text));

// Each row holds a name, its seat, and a figure for each of the `heads`.
export function figureTable(heads, rows) {
  const lines = rows.map(([name, seat, ...figures]) =>
    h("tr", {}, h(`th.player-${seat}`, {}, name), cells(figures)),
  );
  return h("table", {}, h("tr", {}, cells(["", ...heads])), lines);
}

// Returns the buttons of a game that has ended, with the game's `own` among them.
export function endTools(...own) {
  const rematch = button(t("rematch"), () => ask("rematch"), ".main");
  const hasTable = view.is_host && !view.is_demo;
  const forHost = hasTable && [button(t("set_up"), () => ask("set_up")), newGroupButton()];
  return h(".tools", {}, rematch, own, forHost);
}
