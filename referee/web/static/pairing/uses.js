// What a phone can be used for in each game, and the settings that make it so.

import { gameOf } from "../games.js";
import { t } from "../words.js";

const MOST_CAMERAS = 4;
const USUAL_CAMERA = "0";
// On the home page, "either" is the obvious use in whichever game comes next.
const USES_AT_HOME = ["either", "screen"];

export const phoneChoices = ({ pairing }, kind) =>
  pairing.phones.map(({ device, name }) => ({ id: device, name: t(`pairing.${kind}`, { name }) }));

const usesIn = ({ plays }) => (plays ? [...gameOf(plays).phoneUses, "screen"] : USES_AT_HOME);

// The devices cannot be changed during a game.
export const offeredUses = (view) => (view.game ? [] : usesIn(view));

export function useOf({ device, uses }, view) {
  if (!view.plays) {
    return uses.includes("table") && uses.includes("speaker") ? "either" : (uses[0] ?? "screen");
  }
  const known = usesIn(view);
  if (known.includes("watcher") && view.cameras.some(({ id }) => id === device)) return "watcher";
  return uses.find((use) => known.includes(use === "microphone" ? "table" : use)) ?? "screen";
}

// A guest who scans must not take the place of a phone that is at work.
export function obviousUse(view) {
  const [first = "screen"] = offeredUses(view);
  const rivals = first === "either" ? ["either", "table", "speaker"] : [first];
  const isAtWork = (phone) => phone.is_connected && rivals.includes(useOf(phone, view));
  return view.pairing.phones.some(isAtWork) ? "screen" : first;
}

// What the phone does in the other game stays as it is.
export function settingsFor(use, device, view) {
  const { cameras, watch } = view.settings;
  const [table, ...room] = cameras;
  const others = room.filter((id) => id !== device);
  const asTable = { cameras: [device, ...others], microphone: device, listen: true };
  const asSpeaker = { speaker_microphone: device, listen: true };
  const without = [...new Set([table === device ? USUAL_CAMERA : table, ...others])];
  const deaf = (name) => (view.settings[name] === device ? { [name]: "" } : {});
  const isFilming = (view.plays ? view.cameras.map(({ id }) => id) : cameras).includes(device);
  const blind = isFilming ? { cameras: without, watch: watch && table !== device } : {};
  const isHere = (one) => !view.plays || usesIn(view).includes(one);
  return {
    table: asTable,
    room: { cameras: [...without.slice(0, MOST_CAMERAS - 1), device], ...deaf("microphone") },
    speaker: { ...blind, ...asSpeaker },
    watcher: { cameras: [device, ...others], ...deaf("speaker_microphone") },
    either: { ...asTable, ...asSpeaker, watch: false },
    screen: {
      ...blind,
      ...(isHere("table") ? deaf("microphone") : {}),
      ...(isHere("speaker") ? deaf("speaker_microphone") : {}),
    },
  }[use];
}
