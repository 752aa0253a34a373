// Chooses the screen for the referee's view, and keeps the header and the notices.

import { button, h, part, select } from "./dom.js";
import { endScreen } from "./end.js";
import { ask, connect, isConnected, view, watch } from "./link.js";
import { playScreen } from "./play.js";
import { openRecordings } from "./recordings.js";
import { openInvitation, openSettings } from "./settings.js";
import { setupScreen } from "./setup.js";
import { LANGUAGES, faultText, language, speak, t } from "./words.js";

const main = document.querySelector("main");
let screen, screenKey, guestLanguage, cueNumber, wakeLock;

const bar = part(".bar", (_, isHost, recording, isInviting) => [
  h("h1", {}, t("title")),
  recording && h(`span.recording.${recording}`, {}, t(`recording.${recording}`)),
  h("span.gap"),
  isInviting && button(t("phones"), openInvitation),
  isHost && [button(t("recordings"), openRecordings), button(t("settings"), openSettings)],
  select(
    t("language"),
    Object.entries(LANGUAGES).map(([code, words]) => [code, words.name]),
    language,
    (code) => (isHost ? ask("settings", { language: code }) : ((guestLanguage = code), show(view))),
  ),
]);
const notices = part("", (texts) => texts.map((text) => h("p.notice", {}, text)));

function waitingScreen() {
  return { element: h("p.waiting", {}, t("guest.waiting")), show() {} };
}

function screenFor({ game, is_host }) {
  if (!game) return is_host ? setupScreen : waitingScreen;
  return game.winner !== null || game.is_over ? endScreen : playScreen;
}

function noticesFor({ game, faults, system }) {
  if (!isConnected) return [t("gone")];
  if (!game || game.is_over) return [];
  const tolerated = faults.filter((fault) => fault.kind !== game.awaited?.kind);
  const effect = (fault) => (fault.kind === "microphone" ? ` ${t("without_chant")}` : "");
  return [
    ...tolerated.map((fault) => faultText(fault, system) + effect(fault)),
    ...(game.is_behind ? [t("behind")] : []),
  ];
}

function show(view) {
  speak(guestLanguage ?? view.settings.language);
  const make = screenFor(view);
  const key = [make.name, language, view.game?.number].join();
  if (key !== screenKey) {
    [screen, screenKey] = [make(), key];
    main.replaceChildren(screen.element);
  }
  bar.show(language, view.is_host, view.game?.recording, Boolean(view.invitation));
  notices.show(noticesFor(view));
  screen.show(view);
  playCue(view.cue);
  keepAwake(make === playScreen && view.game.recording !== "resting");
}

// The view names a cue only when the referee cannot reach the loudspeaker itself.
function playCue(cue) {
  const [number, name] = cue ?? [cueNumber ?? 0];
  if (cueNumber !== undefined && number !== cueNumber) {
    new Audio(`api/cue/${name}.wav`).play().catch(() => {});
  }
  cueNumber = number;
}

function keepAwake(isWanted) {
  if (isWanted && !document.hidden) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}

document.addEventListener("visibilitychange", () => view && show(view));
document.addEventListener("keydown", (event) => {
  const isTyping = event.target.closest("input, select") || document.querySelector("dialog");
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = screen?.keys?.()[event.key.toLowerCase()];
  if (action) {
    event.preventDefault();
    action();
  }
});
document.querySelector("header").append(bar);
document.getElementById("notices").append(notices);
watch(show);
connect();
