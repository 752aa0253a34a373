// Undo and redo name their call before the tap, and say what they did after it.

import { button, h, keyed, part } from "../dom.js";
import { knows, listed, t } from "../words.js";

function rulingWords({ type, reason, player, players = [], team, cards }) {
  const key = [`undo.${type}.${reason}`, `undo.${type}`].find(knows);
  return t(key, { name: player ?? team, names: listed(players), cards: t("cards", { n: cards }) });
}

// Returns what the latest undo or redo did, or "" once another call has come.
export function reversalWords({ game }) {
  const done = game?.reversal;
  return done ? t(done.is_redo ? "redo.done" : "undo.done", { what: rulingWords(done) }) : "";
}

function namingButton(action, key, ruling, onclick) {
  const what = ruling ? rulingWords(ruling) : "";
  const label = [h("b", {}, keyed(t(action), key)), " ", h("span.small", {}, what)];
  return button(label, onclick, `.${action}`, { disabled: !ruling, title: what });
}

// A button is drawn afresh when its call changes, so a tap that has begun on it does not count.
export function undoButtons(undo, redo) {
  const back = part(".cell", (ruling) => namingButton("undo", "U", ruling, undo));
  const forth = part(".cell", (ruling) => namingButton("redo", "Y", ruling, redo));
  const element = h(".undoing", {}, back, forth);
  element.show = (game) => {
    back.show(game.undo);
    forth.show(game.redo);
  };
  return element;
}
