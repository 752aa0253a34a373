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
  async function add() {
    await change([...typed(), ""]);
    inputs().at(-1).focus();
  }
  function row(name, seat) {
    const input = nameInput(name, seat, () => change(typed()));
    const remove = () => change(typed().toSpliced(seat, 1), seat);
    return h(".row", {}, input, names.length > FEWEST_PLAYERS && removeButton(remove));
  }
  return [names.map(row), names.length < most && button(`+ ${t("player.add")}`, add)];
}

// In the part that this returns, Enter goes on to the next name.
export function namesPart(draw) {
  const element = part(".names", draw);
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
