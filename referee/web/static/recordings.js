// The recorded games: listing, replaying, pinning, deleting, resuming, and the quota.

import { button, dialog, h, part, toggle } from "./dom.js";
import { gameOf } from "./games.js";
import { ask, view } from "./link.js";
import { closeButton, lastRow, problemLine, watchWhileOpen } from "./parts/dialogs.js";
import { openReplay } from "./replay/during.js";
import { language, listed, number, t } from "./words.js";

const GIGABYTE = 1e9;

function when(iso) {
  return new Date(iso).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

function whoPlayed({ players, teams }) {
  const sides = Object.entries(teams).map(([team, names]) => `${team} (${names.join(", ")})`);
  return listed(sides.length ? sides : players);
}

export function gameLine(game) {
  const facts = [
    gameOf(game.game).name,
    when(game.started),
    t("minutes", { n: Math.ceil(game.seconds / 60) }),
    `${Math.ceil(game.bytes / 1e6)} MB`,
    game.winner && t("wins", { name: game.winner }),
    game.is_half_judged && t("recording.half_judged"),
    game.is_score_only && t("recording.score_only"),
    game.is_check && t("recording.check"),
    game.spared_for && !game.pinned && t(`spared.${game.spared_for}`),
  ];
  return h(
    ".grow",
    {},
    h("b", {}, whoPlayed(game)),
    h("p.small", {}, facts.filter(Boolean).join(" · ")),
  );
}

// The latest of the game that is being played, if it broke off.
export function resumable({ recordings, plays }) {
  const latest = recordings.find(({ game, is_check }) => game === plays && !is_check);
  return latest?.can_resume ? latest : null;
}

export function resumeOffer(game) {
  if (!game) return null;
  const text = t("resume.offer", { players: whoPlayed(game), when: when(game.started) });
  const resume = () => ask("resume_game", { name: game.name });
  return h("p.offer", {}, text, button(t("resume"), resume, ".main"));
}

export function openRecordings() {
  const problem = problemLine();
  const request = problem.send;
  const used = () => view.used_bytes / GIGABYTE;

  function line(game, isSettingUp) {
    const { name } = game;
    const resume = async () => (await request("resume_game", { name })) && box.close();
    const canResume = game.can_resume && isSettingUp && game.game === view.plays;
    const remove = () => confirm(t("delete.sure")) && request("delete", { name });
    const pin = toggle(t("pin"), game.pinned, (pinned) => {
      const mayGo = !pinned && used() > (view.settings.quota_gb ?? Infinity);
      if (mayGo && !confirm(t("unpin.sure"))) pin.firstChild.checked = true;
      else request("pin", { name, pinned });
    });
    return h(
      ".row.entry",
      {},
      gameLine(game),
      !game.is_score_only && button(t("replay.title"), () => openReplay(name)),
      canResume && button(t("resume"), resume),
      pin,
      button(t("delete"), remove, "", { disabled: game.pinned }),
    );
  }

  function setQuota({ target }) {
    const quota_gb = Math.round(target.valueAsNumber);
    const isAgreed = quota_gb >= 1 && (quota_gb >= used() || confirm(t("quota.sure")));
    if (isAgreed) request("settings", { quota_gb });
    else target.value = view.settings.quota_gb ?? "";
  }

  const list = part("", (games, isSettingUp) =>
    games.length ? games.map((game) => line(game, isSettingUp)) : h("p", {}, t("recordings.none")),
  );
  const usage = h("p.small");
  const quota = h("input.cards", {
    type: "number",
    min: 1,
    value: view.settings.quota_gb ?? "",
    onchange: setQuota,
  });
  const room = [h("label.row", {}, t("quota"), quota), usage];
  const box = dialog(t("recordings"), list, problem, room, lastRow(closeButton()));
  watchWhileOpen(box, ({ recordings, game, recordings_folder: folder }) => {
    list.show(recordings, !game);
    usage.textContent = t("quota.how", { used: number(used(), 1), folder });
  });
}
