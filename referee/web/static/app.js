// Chooses the screen for the referee's view, and keeps the header and the notices.

import { button, h, part } from "./dom.js";
import { gameOf, loadScreens, wordsOfAllGames } from "./games.js";
import { goHome, hasQuit, quit } from "./home/leaving.js";
import { guestScreen, homeScreen } from "./home/screen.js";
import { ask, connect, isConnected, reconnect, view, watch } from "./link.js";
import { languageChoice } from "./parts/choices.js";
import { openRecordings } from "./recordings.js";
import { openInvitation, openSettings } from "./settings.js";
import { faultText, language, speak, t } from "./words.js";

const GAMES = await loadScreens();
const main = document.querySelector("main");
let screen, screenKey, guestLanguage, cueNumber, wakeLock;

const bar = part(".bar", (_, plays, isHost, recording, isInviting, role) => [
  h("h1", {}, t("title")),
  recording && h(`span.recording.${recording}`, {}, t(`recording.${recording}`)),
  h("span.gap"),
  role && GAMES[plays].roleChoice(role),
  isInviting && button(t("phones"), openInvitation),
  isHost && [button(t("recordings"), openRecordings), button(t("settings"), openSettings)],
  isHost && (plays ? button(t("home"), goHome) : button(t("quit"), quit)),
  languageChoice((code) =>
    isHost ? ask("settings", { language: code }) : ((guestLanguage = code), show(view)),
  ),
]);
const notices = part("", (texts) => texts.map((text) => h("p.notice", {}, text)));

function noticesFor(view) {
  const { plays, game, faults, system, settings } = view;
  if (!isConnected) return [t(hasQuit ? "quit.done" : "gone")];
  const unknown = ["record", "quota_gb"].filter((name) => settings[name] === null);
  if (!game || game.is_over) return unknown.map((name) => t(`unknown.${name}`));
  const tolerated = faults.filter((fault) => fault.kind !== game.awaited?.kind);
  const deafness = t(game.listens ? "with_other_microphone" : "without_microphone");
  const effect = (fault) => (fault.kind === "microphone" ? ` ${deafness}` : "");
  return [
    ...tolerated.map((fault) => faultText(fault, system) + effect(fault)),
    ...GAMES[plays].notices(view),
  ];
}

function show(view) {
  const { plays, game, is_host, role } = view;
  speak(guestLanguage ?? view.settings.language, wordsOfAllGames(), gameOf(plays).words);
  const make = plays ? GAMES[plays].screenFor(view) : is_host ? homeScreen : guestScreen;
  const key = [view.visit, plays, make.name, language, game?.number, game && role].join();
  if (key !== screenKey) {
    [screen, screenKey] = [make(), key];
    document.body.className = `plays-${plays}${screen.isBrief ? " brief" : ""}`;
    main.replaceChildren(screen.element);
    (screen.noticeSlot ?? document.getElementById("notices")).append(notices);
  }
  bar.show(language, plays, is_host, game?.recording, Boolean(view.invitation), game && role);
  notices.show(noticesFor(view));
  screen.show(view);
  playCue(view.cue);
  keepAwake(game && !game.is_over && game.winner === null && game.recording !== "resting");
}

// The view names a cue only when the referee cannot reach the loudspeaker itself.
function playCue(cue) {
  const [number, address] = cue ?? [cueNumber ?? 0];
  if (cueNumber !== undefined && number !== cueNumber) {
    new Audio(`api/${address}.wav`).play().catch(() => {});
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

document.addEventListener("visibilitychange", () => {
  if (view) show(view);
  if (!document.hidden) reconnect();
});
addEventListener("online", reconnect);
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
watch(show);
connect();
