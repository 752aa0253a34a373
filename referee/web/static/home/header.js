// The header. Its labels change only in room of their own, so that no button moves.

import { button, h, part } from "../dom.js";
import { ask } from "../link.js";
import { phoneButton } from "../pairing/dialog.js";
import { languageChoice } from "../parts/choices.js";
import { openRecordings } from "../recordings.js";
import { openSettings } from "../settings.js";
import { language, t } from "../words.js";
import { goHome, quit } from "./leaving.js";

function wayOut(_, isHost, plays, isDemo) {
  if (!isHost || !plays) return null;
  return isDemo ? button(t("demo.end"), goHome, ".main") : button(t("home"), goHome);
}

function labels(title, recording, isDemo) {
  const text = isDemo ? t("demo") : recording && t(`recording.${recording}`);
  return [h("h1", {}, title), text && h(`span.recording.${recording ?? "off"}`, {}, text)];
}

// A phone's choice of language is its own, and goes to `guestChose`.
export function headerBar(games, guestChose) {
  const [way, label] = [part(".way", wayOut), part(".labels", labels)];
  const roles = part(".roles", (_, plays, role) => role && games[plays].roleChoice(role));
  const phone = phoneButton();
  const tools = part(".tools", (_, isHost, isHome) => {
    if (!isHost) return null;
    const settings = button(t("settings"), openSettings);
    if (isHome) return [phone, settings, button(t("quit"), quit)];
    return [phone, button(t("recordings"), openRecordings), settings];
  });
  const languages = part(".languages", (_, isHost) =>
    languageChoice(isHost ? (code) => ask("settings", { language: code }) : guestChose),
  );
  const element = h(".bar", {}, way, label, roles, tools, languages);
  element.show = (view) => {
    const { plays, game, role, is_host, is_demo } = view;
    phone.show(view);
    way.show(language, is_host, plays, is_demo);
    label.show(t("title"), game?.recording, is_demo);
    roles.show(language, plays, game && role);
    tools.show(language, is_host, !plays);
    languages.show(language, is_host);
  };
  return element;
}
