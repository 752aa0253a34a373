// From opening the laptop to the first turn: teams, cards, rules and the microphone.

import { deviceChooser } from "../devices.js";
import { h, part, toggle } from "../dom.js";
import { ask, view } from "../link.js";
import { preview } from "../map.js";
import { callChoices, numberChoice, ruleSwitch } from "../parts/rules.js";
import { foldedOptions, newGroupButton, setupFrame, step } from "../parts/setup.js";
import { t } from "../words.js";
import { deckChooser } from "./deck.js";
import { secondMicrophone } from "./microphones.js";
import { suitTheLanguage, teamList } from "./teams.js";
import { voiceStep } from "./voices.js";

const TURN_SECONDS = [30, 45, 60, 90, 120];
const ROUNDS = [1, 2, 3, 4, 5];

function lengths(seconds, rounds) {
  return [
    numberChoice("turn_seconds", TURN_SECONDS, seconds, "seconds"),
    numberChoice("rounds", ROUNDS, rounds, "times"),
  ];
}

function houseRules(calls, reshuffle) {
  return [callChoices(calls), ruleSwitch("reshuffle", reshuffle)];
}

function cameraStep(isPrinted, watches, hasCamera) {
  const watch = (isOn) => ask("settings", { watch: isOn });
  return [
    !isPrinted && toggle(t("setting.watch"), watches || hasCamera, watch),
    hasCamera && h(".viewfinder", {}, preview(0)),
  ];
}

export function setupScreen() {
  const second = secondMicrophone();
  const [teams, deck, devices] = [teamList(), deckChooser(), deviceChooser(true, second)];
  const [times, rules] = [part(".stack", lengths), part(".stack.rules", houseRules)];
  const [camera, voices] = [part(".stack", cameraStep), part(".stack", voiceStep)];
  const localise = () => suitTheLanguage(view.table, view.has_carried_names)?.then(teams.afresh);
  const newGroup = newGroupButton(() => (teams.afresh(), localise()), ".quiet");
  const game = [step("step.teams", teams, newGroup), step("step.cards", deck)];
  const element = setupFrame(game, [
    step("step.rules", times, foldedOptions(rules)),
    step("step.devices", devices, camera),
    step("step.voices", voices),
  ]);
  localise();
  return {
    element,
    show({ table, settings, cameras, microphone }) {
      teams.update();
      deck.show(table);
      times.show(table.turn_seconds, table.rounds);
      rules.show(table.calls, table.reshuffle);
      devices.show(view);
      second.show(view);
      camera.show(table.cards === "printed", settings.watch, cameras.length > 0);
      voices.show(view.voices.known, view.voices.folder, Boolean(microphone), view.voices.others);
      element.show(view);
    },
  };
}
