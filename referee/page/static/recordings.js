// The recorded games: listing, pinning, deleting, resuming, and the quota.

import { button, dialog, h, part, toggle } from "./dom.js";
import { send, view, watch } from "./link.js";
import { language, listed, number, t } from "./words.js";

const GIGABYTE = 1e9;

export function when(iso) {
  return new Date(iso).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

export function openRecordings() {
  const problem = h("p.problem");
  const request = async (...what) => !(problem.textContent = (await send(...what)) ?? "");
  const used = () => view.recordings.reduce((sum, game) => sum + game.bytes, 0) / GIGABYTE;

  function line(game, isSettingUp) {
    const { name } = game;
    const facts = [
      when(game.started),
      t("minutes", { n: Math.ceil(game.seconds / 60) }),
      `${Math.ceil(game.bytes / 1e6)} MB`,
      game.winner && t("wins", { name: game.winner }),
    ];
    const resume = async () => (await request("resume_game", { name })) && box.close();
    const remove = () => confirm(t("delete.sure")) && request("delete", { name });
    return h(
      ".row.entry",
      {},
      h(
        ".grow",
        {},
        h("b", {}, listed(game.players)),
        h("p.small", {}, facts.filter(Boolean).join(" · ")),
      ),
      game.can_resume && isSettingUp && button(t("resume"), resume),
      toggle(t("pin"), game.pinned, (pinned) => request("pin", { name, pinned })),
      button(t("delete"), remove, "", { disabled: game.pinned }),
    );
  }

  function setQuota({ target }) {
    const quota_gb = Math.round(target.valueAsNumber);
    const isAgreed = quota_gb >= 1 && (quota_gb >= used() || confirm(t("quota.sure")));
    if (isAgreed) request("settings", { quota_gb });
    else target.value = view.settings.quota_gb;
  }

  const list = part("", (games, isSettingUp) =>
    games.length ? games.map((game) => line(game, isSettingUp)) : h("p", {}, t("recordings.none")),
  );
  const usage = h("p.small");
  const quota = h("input.cards", {
    type: "number",
    min: 1,
    value: view.settings.quota_gb,
    onchange: setQuota,
  });
  const close = h(
    ".row.last",
    {},
    button(t("close"), () => box.close(), ".main"),
  );
  const box = dialog(
    t("recordings"),
    list,
    problem,
    h("label.row", {}, t("quota"), quota),
    usage,
    close,
  );
  const unwatch = watch(({ recordings, game, recordings_folder: folder }) => {
    list.show(recordings, !game);
    usage.textContent = t("quota.how", { used: number(used(), 1), folder });
  });
  box.addEventListener("close", unwatch);
}
