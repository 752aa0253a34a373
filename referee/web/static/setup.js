// From opening the laptop to the first flip: devices, names, and a practice round.

import { chantStep } from "./chant.js";
import { deviceChooser } from "./devices.js";
import { button, dialog, h, part, select, toggle } from "./dom.js";
import { openEdition } from "./edition.js";
import { gestureStep } from "./gestures.js";
import { ask, askIfSure, view } from "./link.js";
import { tableMap } from "./map.js";
import { resumable, resumeOffer } from "./recordings.js";
import { openTeaching } from "./teach.js";
import { t } from "./words.js";

export const [FEWEST_PLAYERS, MOST_PLAYERS, LONGEST_NAME] = [2, 8, 24];
const PLACINGS = ["shelf", "broom", "laptop"];

export function nameInput(value, seat, oninput) {
  const label = t("player", { n: seat + 1 });
  const properties = { value, oninput, placeholder: label, "aria-label": label };
  return h(`input.name.player-${seat}`, {
    ...properties,
    maxLength: LONGEST_NAME,
    autocomplete: "off",
  });
}

function nameList() {
  const inputs = () => [...element.querySelectorAll("input")];
  const typed = () => inputs().map((input) => input.value);
  const add = async () => {
    await ask("table", { names: [...typed(), ""] });
    inputs().at(-1).focus();
  };
  const remove = (seat) =>
    ask("table", {
      names: typed().toSpliced(seat, 1),
      seats: view.table.seats.toSpliced(seat, 1),
      chests: view.table.chests.map((marks) => marks.toSpliced(seat, 1)),
    });
  const element = part(".names", (count) => [
    view.table.names.map((name, seat) =>
      h(
        ".row",
        {},
        nameInput(name, seat, () => ask("table", { names: typed() })),
        count > FEWEST_PLAYERS &&
          button("×", () => remove(seat), ".quiet", { "aria-label": t("remove") }),
      ),
    ),
    count < MOST_PLAYERS && button(`+ ${t("player.add")}`, add),
  ]);
  element.onkeydown = ({ key, target }) => {
    if (key === "Enter" && target.matches("input")) inputs()[inputs().indexOf(target) + 1]?.focus();
  };
  // What was typed stays as it is, unless the referee has cleared it.
  element.clear = () => inputs().forEach((input) => (input.value = ""));
  return element;
}

function practiceStep(practice, names, isMarked) {
  if (!practice.is_on) {
    return [
      h(
        "p",
        {},
        t(practice.flips ? "practice.done" : isMarked ? "practice.known" : "practice.how"),
      ),
      button(t("practice.begin"), () => ask("practise"), isMarked ? "" : ".main"),
    ];
  }
  const seat = Math.min(practice.flips, names.length - 1);
  const name = names[seat] || t("player", { n: seat + 1 });
  return [
    h(`p.prompt.player-${seat}`, {}, t("practice.flip", { name })),
    h("p.small", {}, t("practice.stuck")),
    button(t("practice.stop"), () => ask("stop_practice")),
  ];
}

function gameOptions({ editions, edition, deal, reads_cards }) {
  const chants = Object.entries(editions).map(([name, words]) => [name, words.join(", ")]);
  const onchange = ({ target }) => ask("table", { deal: target.valueAsNumber || null });
  const dealt = {
    type: "number",
    min: 1,
    max: 32,
    value: deal ?? "",
    placeholder: t("deal.all"),
    onchange,
  };
  return [
    h(
      "label",
      {},
      t("chant"),
      select(t("chant"), chants, edition, (name) => ask("table", { edition: name })),
    ),
    h(".row", {}, button(t("edition.open"), openEdition), button(t("teach"), openTeaching)),
    h("label", {}, t("deal"), h("input", dealt)),
    toggle(t("slaps_only"), !reads_cards, (isOn) => ask("table", { reads_cards: !isOn })),
  ];
}

function adviceList(advice, camera) {
  const items = advice.map(({ code, measured, needed }) =>
    h(
      "p.problem",
      {},
      t(`advice.${code}`, { measured, needed }),
      code === "unreadable" &&
        button(t("slaps_only.choose"), () => ask("table", { reads_cards: false })),
    ),
  );
  const facts = camera && t("camera.facts", camera);
  return [facts && h("p.small", {}, facts, !items.length && ` ${t("advice.none")}`), items];
}

function showPlacings() {
  const figures = PLACINGS.map((name) =>
    h(
      "figure",
      {},
      h("img", { src: `pictures/${name}.svg`, alt: "" }),
      h("figcaption", {}, t(`placing.${name}`)),
    ),
  );
  const close = h(
    ".row.last",
    {},
    button(t("close"), () => box.close(), ".main"),
  );
  const box = dialog(
    t("placing"),
    h("p", {}, t("placing.aim")),
    h(".placings", {}, figures),
    close,
  );
  box.classList.add("wide");
}

export function setupScreen() {
  const map = tableMap((change) => ask("table", change));
  const [devices, names] = [deviceChooser(), nameList()];
  const [practice, options] = [part(".stack", practiceStep), part(".stack", gameOptions)];
  const [advice, offer] = [part("", adviceList), part("", resumeOffer)];
  const [gestures, chant] = [part(".stack", gestureStep), part(".stack", chantStep)];
  const records = part("p.small", (isOn) => t(isOn ? "will_record" : "will_not_record"));
  const begin = async () => {
    start.disabled = true;
    await ask("start");
    start.disabled = false;
  };
  const start = button(t("start"), begin, ".start");
  const clear = async () => (await askIfSure("new_group.sure", "new_group")) && names.clear();
  const newGroup = button(t("new_group"), clear, ".quiet");
  const step = (title, ...children) => h("section", {}, h("h2", {}, t(title)), children);
  const picture = h(
    ".steps",
    {},
    step("step.devices", devices, map, advice, button(t("placing"), showPlacings)),
  );
  const steps = h(
    ".steps",
    {},
    step(
      "step.players",
      names,
      newGroup,
      h("details", {}, h("summary", {}, t("options")), options),
    ),
    step("step.practice", practice),
    step("step.chant", chant),
    step("step.gestures", gestures),
    h(".launch", {}, start, records),
  );
  return {
    element: h(".setup", {}, offer, picture, steps),
    show({ table, cameras: [camera], settings }) {
      const { size, fps } = camera ?? {};
      map.show(table, size);
      devices.show(view);
      names.show(table.names.length);
      practice.show(view.practice, table.names, table.is_marked);
      options.show({ ...table, names: null, seats: null, pile: null, chests: null });
      gestures.show(table.gestures, table.names, view.gestures.names, view.gestures.checkable);
      chant.show({ ...view.chant, practice: null }, Boolean(view.microphone));
      advice.show(view.advice, size && fps ? { width: size[0], height: size[1], fps } : null);
      offer.show(resumable(view));
      records.show(settings.record);
      start.classList.toggle("main", table.is_marked && !view.practice.is_on);
    },
  };
}
