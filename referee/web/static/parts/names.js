// These parts let a table type its players' names.

import { button, h, part } from "../dom.js";
import { t } from "../words.js";

export const [FEWEST_PLAYERS, MOST_PLAYERS, LONGEST_NAME] = [2, 8, 24];

export function nameInput(value, seat, oninput) {
  const label = t("player", { n: seat + 1 });
  const words = { placeholder: label, "aria-label": label };
  const properties = { value, oninput, maxLength: LONGEST_NAME, autocomplete: "off", ...words };
  return h(`input.name.player-${seat}`, properties);
}

export function removeButton(remove, disabled = false) {
  return button("×", remove, ".quiet", { disabled, "aria-label": t("remove") });
}

// `holder` returns the element that has the rows, which may be drawn again after any change.
// `change` gets the new names, and the seat of a player who was removed.
export function nameRows(names, most, holder, change) {
  const inputs = () => [...holder().querySelectorAll("input.name")];
  const typed = () => inputs().map((input) => input.value);
  const list = () => holder().closest(".names");
  const save = (removed) => list().awaiting(change(typed(), removed));
  // A row comes or goes at once, so that what is typed meanwhile is sent with the right rows.
  function add({ target }) {
    target.before(row("", inputs().length));
    inputs().at(-1).focus();
    list().reshaped();
    save();
  }
  function row(name, seat) {
    const input = nameInput(name, seat, () => save());
    function remove() {
      const removed = inputs().indexOf(input);
      input.parentElement.remove();
      list().reshaped();
      save(removed);
    }
    return h(".row", {}, input, names.length > FEWEST_PLAYERS && removeButton(remove));
  }
  return [names.map(row), names.length < most && button(`+ ${t("player.add")}`, add)];
}

function keepingTheCursor(element, redraw) {
  const inputs = () => [...element.querySelectorAll("input")];
  const focused = document.activeElement;
  const place = inputs().indexOf(focused);
  redraw();
  if (place < 0 || focused.isConnected) return;
  inputs()[place]?.focus();
  inputs()[place]?.setSelectionRange(focused.selectionStart, focused.selectionEnd);
}

// In the part that this returns, Enter goes on to the next name. It is not drawn again while it is
// `awaiting` a request, since the referee's names would then lack the latest letters.
export function namesPart(draw) {
  const element = part(".names", draw);
  const show = element.show;
  let [facts, requests, shapes] = [[], 0, 0];
  element.show = (...latest) => {
    facts = latest;
    if (!requests) keepingTheCursor(element, () => show(shapes, ...facts));
  };
  element.reshaped = () => shapes++;
  element.awaiting = async (request) => {
    requests++;
    await request;
    requests--;
    element.show(...facts);
  };
  element.addEventListener("keydown", ({ key, target }) => {
    if (key !== "Enter" || !target.matches("input")) return;
    const inputs = [...element.querySelectorAll("input")];
    const later = inputs.slice(inputs.indexOf(target) + 1);
    later.find((input) => input.matches(".name"))?.focus();
  });
  return element;
}

// `current` returns the referee's names. What was typed stays until the list shows another count.
export function nameList(current, change) {
  const element = namesPart(() => nameRows(current(), MOST_PLAYERS, () => element, change));
  return element;
}
