// Chooses the screen for the referee's view, and keeps the header and the notices.

import { h, part } from "./dom.js";
import { gameOf, loadScreens, wordsOfAllGames } from "./games.js";
import { demoFilm } from "./home/demo.js";
import { headerBar } from "./home/header.js";
import { modelsCard } from "./home/models.js";
import { frontScreenFor } from "./home/screen.js";
import { connect, isConnected, reconnect, view, watch, whyNotConnected } from "./link.js";
import { faultText, language, speak, t } from "./words.js";

const GAMES = await loadScreens();
const main = document.querySelector("main");
let screen, screenKey, guestLanguage, cueNumber, wakeLock;

const bar = headerBar(GAMES, (code) => ((guestLanguage = code), show(view)));
const models = modelsCard();
const notices = part("", (texts) => texts.map((text) => h("p.notice", {}, text)));

function noticesFor(view) {
  const { plays, game, faults, system, settings } = view;
  if (view.is_quitting) return [];
  if (!isConnected) return [whyNotConnected()];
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
  const { plays, game, role } = view;
  speak(guestLanguage ?? view.settings.language, wordsOfAllGames(), gameOf(plays).words);
  const make = frontScreenFor(view) ?? GAMES[plays].screenFor(view);
  const key = [view.visit, plays, make.name, language, game?.number, game && role].join();
  if (key !== screenKey) {
    [screen, screenKey] = [make(), key];
    document.body.className = `plays-${plays}${screen.isBrief ? " brief" : ""}`;
    main.replaceChildren(screen.element, ...demoFilm(view));
    (screen.noticeSlot ?? document.getElementById("notices")).append(notices);
  }
  bar.hidden = Boolean(view.is_quitting);
  bar.show(view);
  models.show(view);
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
document.querySelector("header").append(bar, models);
watch(show);
connect();
