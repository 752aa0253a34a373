// From opening the laptop to the first turn: teams, cards, rules and the microphone.

import { deviceChooser } from "../devices.js";
import { button, h, part, select, toggle } from "../dom.js";
import { ask, askIfSure, view } from "../link.js";
import { preview } from "../map.js";
import { resumable, resumeOffer } from "../recordings.js";
import { t } from "../words.js";
import { deckChooser } from "./deck.js";
import { suitTheLanguage, teamList } from "./teams.js";
import { voiceStep } from "./voices.js";

const TURN_SECONDS = [30, 45, 60, 90, 120];
const ROUNDS = [1, 2, 3, 4, 5];
const MODES = ["call", "suggest", "off"];

const labelled = (text, ...choice) =>
  h("label.row", {}, h("span", {}, text), select(text, ...choice));

function numberChoice(key, usual, chosen, unit) {
  const numbers = [...new Set([...usual, chosen])].sort((a, b) => a - b);
  const options = numbers.map((n) => [n, t(unit, { n })]);
  return labelled(t(key), options, chosen, (value) => ask("table", { [key]: Number(value) }));
}

function lengths(seconds, rounds) {
  return [
    numberChoice("turn_seconds", TURN_SECONDS, seconds, "seconds"),
    numberChoice("rounds", ROUNDS, rounds, "times"),
  ];
}

function houseRules(calls, reshuffle) {
  const modes = MODES.map((mode) => [mode, t(`mode.${mode}`)]);
  return [
    Object.entries(calls).map(([rule, chosen]) =>
      labelled(t(`rule.${rule}`), modes, chosen, (mode) =>
        ask("table", { calls: { [rule]: mode } }),
      ),
    ),
    toggle(t("reshuffle"), reshuffle, (isOn) => ask("table", { reshuffle: isOn })),
  ];
}

function cameraStep(isPrinted, watches, hasCamera) {
  const watch = (isOn) => ask("settings", { watch: isOn });
  return [
    !isPrinted && toggle(t("setting.watch"), watches || hasCamera, watch),
    hasCamera && h(".viewfinder", {}, preview(0)),
  ];
}

export function setupScreen() {
  const [teams, deck, devices] = [teamList(), deckChooser(), deviceChooser(true)];
  const [times, rules] = [part(".stack", lengths), part(".stack.rules", houseRules)];
  const [camera, voices] = [part(".stack", cameraStep), part(".stack", voiceStep)];
  const offer = part("", resumeOffer);
  const records = part("p.small", (key) => t(key));
  const begin = async () => {
    [start.disabled, start.textContent] = [true, t("starting")];
    await ask("start");
    [start.disabled, start.textContent] = [false, t("start")];
  };
  const start = button(t("start"), begin, ".main.start");
  const localise = () => suitTheLanguage(view.table)?.then(teams.afresh);
  const clear = async () => {
    if (!(await askIfSure("new_group.sure", "new_group"))) return;
    teams.afresh();
    localise();
  };
  const step = (title, ...children) => h("section", {}, h("h2", {}, t(title)), children);
  const game = h(
    ".steps",
    {},
    step("step.teams", teams, button(t("new_group"), clear, ".quiet")),
    step("step.cards", deck),
  );
  const referee = h(
    ".steps",
    {},
    step("step.rules", times, h("details", {}, h("summary", {}, t("options")), rules)),
    step("step.devices", devices, camera),
    step("step.voices", voices),
    h(".launch", {}, start, records),
  );
  localise();
  return {
    element: h(".setup", {}, offer, game, referee),
    show({ table, settings, cameras, microphone }) {
      teams.update();
      deck.show(table);
      times.show(table.turn_seconds, table.rounds);
      rules.show(table.calls, table.reshuffle);
      devices.show(view);
      camera.show(table.cards === "printed", settings.watch, cameras.length > 0);
      voices.show(view.voices.known, view.voices.folder, Boolean(microphone), view.voices.others);
      offer.show(resumable(view));
      const recorded = cameras.length ? "will_record" : "will_record.sound";
      records.show(settings.record ? recorded : "will_not_record");
    },
  };
}
