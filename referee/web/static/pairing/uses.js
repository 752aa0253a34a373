// What a phone can be used for in each game, and the settings that make it so.

import { t } from "../words.js";

const MOST_CAMERAS = 4;
const USUAL_CAMERA = "0";
// The first is the obvious one. On the home page, "either" is that of whichever game comes next.
const USES = {
  tacocat: ["table", "room", "screen"],
  taboo: ["speaker", "watcher", "screen"],
};
const USES_AT_HOME = ["either", "screen"];

export const phoneChoices = ({ pairing }, kind) =>
  pairing.phones.map(({ device, name }) => ({ id: device, name: t(`pairing.${kind}`, { name }) }));

// The devices cannot be changed during a game.
export const offeredUses = ({ plays, game }) => (game ? [] : (USES[plays] ?? USES_AT_HOME));

export function useOf({ device, uses }, view) {
  if (view.plays === "taboo") {
    if (view.cameras.some((camera) => camera.id === device)) return "watcher";
    return uses.includes("speaker") ? "speaker" : "screen";
  }
  if (!view.plays && uses.includes("table") && uses.includes("speaker")) return "either";
  return uses.find((use) => !view.plays || use !== "speaker") ?? "screen";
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
  return {
    table: asTable,
    room: { cameras: [...without.slice(0, MOST_CAMERAS - 1), device], ...deaf("microphone") },
    speaker: { ...blind, ...asSpeaker },
    watcher: { cameras: [device, ...others], ...deaf("speaker_microphone") },
    either: { ...asTable, ...asSpeaker, watch: false },
    screen: {
      ...blind,
      ...(view.plays === "taboo" ? {} : deaf("microphone")),
      ...(view.plays === "tacocat" ? {} : deaf("speaker_microphone")),
    },
  }[use];
}
