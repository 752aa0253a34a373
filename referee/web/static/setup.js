// From opening the laptop to the first flip: devices, names, and a practice round.

import { chantStep } from "./chant.js";
import { deviceChooser } from "./devices.js";
import { button, h, part, toggle } from "./dom.js";
import { openEdition } from "./edition.js";
import { gestureStep } from "./gestures.js";
import { lacksModel } from "./home/models.js";
import { hasFailed, noCameraOffer } from "./home/no_camera.js";
import { ask, view } from "./link.js";
import { seatNotices, tableMap } from "./map.js";
import { proppingAdvice } from "./pairing/placing.js";
import { chantChoice } from "./parts/choices.js";
import { closeButton, lastRow, wideDialog } from "./parts/dialogs.js";
import { nameList } from "./parts/names.js";
import { foldedOptions, newGroupButton, setupFrame, step } from "./parts/setup.js";
import { checkStep, joinCheck } from "./tacocat/check.js";
import { rulesStep } from "./tacocat/rules.js";
import { openTeaching } from "./teach.js";
import { t, translated } from "./words.js";

const PLACINGS = ["shelf", "broom", "laptop"];

function rename(names, removed) {
  if (removed === undefined) return ask("table", { names });
  const without = (marks) => marks.toSpliced(removed, 1);
  const { seats, chests } = view.table;
  return ask("table", { names, seats: without(seats), chests: chests.map(without) });
}

function practiceStep(practice, names, isMarked, seats) {
  if (!practice.is_on) {
    const isWhole = isMarked && !seats.includes(null);
    const advice = practice.has_found ? "practice.done" : "practice.known";
    return [
      seatNotices(names, practice.doubt, isMarked ? seats : []),
      (isWhole || !isMarked) && h("p", {}, t(isWhole ? advice : "practice.how")),
      button(t("practice.begin"), () => ask("practise"), isWhole ? "" : ".main"),
    ];
  }
  const { turn, can_go_back, doubt } = practice;
  const name = names[turn] || t("player", { n: turn + 1 });
  const isAsking = turn !== null;
  return [
    isAsking
      ? h(`p.prompt.player-${turn}`, {}, t("practice.flip", { name }))
      : h("p.prompt", {}, t("practice.one_more")),
    seatNotices(names, doubt),
    h("p.small", {}, t("practice.stuck")),
    h(
      ".row",
      {},
      button(t("practice.back"), () => ask("player_before"), "", {
        disabled: !isAsking || !can_go_back,
      }),
      button(t("practice.skip"), () => ask("skip_player"), "", { disabled: !isAsking }),
      button(t("practice.stop"), () => ask("stop_practice")),
    ),
  ];
}

function gameOptions({ editions, edition, deal, reads_cards }) {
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
    chantChoice({ editions, edition }, (name) => ask("table", { edition: name })),
    h(".row", {}, button(t("edition.open"), openEdition), button(t("teach"), openTeaching)),
    h("label", {}, t("deal"), h("input", dealt)),
    toggle(t("slaps_only"), !reads_cards, (isOn) => ask("table", { reads_cards: !isOn })),
  ];
}

function adviceList(advice, camera) {
  const items = advice.map(({ code, sentence, measured, needed }) =>
    h(
      "p.problem",
      {},
      translated(`advice.${code}`, sentence, { measured, needed }),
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
  const aim = [h("p", {}, t("placing.aim")), h("p", {}, t("gestures.height"))];
  wideDialog(t("placing"), aim, h(".placings", {}, figures), lastRow(closeButton()));
}

export function setupScreen() {
  const map = tableMap((change) => ask("table", change));
  const [devices, names] = [deviceChooser(), nameList(() => view.table.names, rename)];
  const [practice, options] = [part(".stack", practiceStep), part(".stack", gameOptions)];
  const advice = part("", adviceList);
  const [gestures, chant] = [part(".stack", gestureStep), part(".stack", chantStep)];
  const [check, rules] = [part(".stack", checkStep), rulesStep()];
  // What was typed stays as it is, unless the referee has cleared it.
  const clear = () => names.querySelectorAll("input").forEach((input) => (input.value = ""));
  const [propping, placing] = [proppingAdvice(), button(t("placing"), showPlacings)];
  const picture = step("step.devices", devices, propping, map, advice, placing);
  const noCamera = map.appendChild(part(".no-camera", noCameraOffer));
  const optionalStep = (title, content) => step(title, h("fieldset", {}, content));
  const steps = {
    practice: optionalStep("step.practice", practice),
    check: optionalStep("check", check),
    chant: optionalStep("step.chant", chant),
    gestures: optionalStep("step.gestures", gestures),
  };
  const allow = (name, isPossible) => (steps[name].lastChild.disabled = !isPossible);
  const element = setupFrame(picture, [
    step("step.players", names, newGroupButton(clear, ".quiet"), foldedOptions(options)),
    steps.practice,
    h("p.optional", {}, t("step.optional")),
    steps.check,
    steps.chant,
    steps.gestures,
    step("step.rules", rules),
  ]);
  return {
    element,
    show({ table, cameras: [camera] }) {
      const { size, fps } = camera ?? {};
      map.show(table, size);
      devices.show(view);
      propping.show(view);
      placing.hidden = !propping.hidden;
      names.show(table.names.length);
      // Only whether each seat is placed matters there, so a moving one redraws no button.
      const placed = view.practice.is_on ? [] : table.seats.map((seat) => seat && true);
      practice.show(view.practice, table.names, table.is_marked, placed);
      options.show({ ...table, names: null, seats: null, pile: null, chests: null });
      const isSeen = Boolean(camera) && table.reads_cards;
      const { names: known, checkable } = view.gestures;
      gestures.show(table.gestures, isSeen, table.names, known, checkable);
      rules.show(table);
      chant.show({ ...view.chant, practice: null }, Boolean(view.microphone));
      check.show(view.check.result, Boolean(camera));
      joinCheck();
      advice.show(view.advice, size && fps ? { width: size[0], height: size[1], fps } : null);
      const isBlind = hasFailed(camera, view.faults);
      noCamera.hidden = Boolean(camera) && !isBlind;
      noCamera.show(Boolean(camera));
      [steps.practice, steps.check, steps.gestures].forEach((each) => (each.hidden = !camera));
      allow("practice", view.practice.is_on || (!isBlind && !lacksModel(view, "card-reader")));
      allow("check", !isBlind && !lacksModel(view));
      allow("chant", !lacksModel(view));
      allow("gestures", !isBlind && !lacksModel(view, "pose"));
      const isLaid = table.is_marked && !view.practice.is_on && !placed.includes(null);
      // A game at a known table can wait for its camera.
      element.show(view, (isLaid && !isBlind) || !camera, isLaid || !isBlind);
    },
  };
}
