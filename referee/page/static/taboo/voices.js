// Letting the referee get to know each player's voice.

import { button, dialog, h, part } from "../dom.js";
import { ask, send, view, watch } from "../link.js";
import { listed, t } from "../words.js";

const playersOf = ({ teams }) => teams.flatMap(({ players }) => players).filter(Boolean);

function openVoices() {
  const problem = h("p.problem");
  const request = (action, player) => async () =>
    (problem.textContent = (await send(action, { player })) ?? "");
  const progress = h("progress.take", { "aria-label": t("step.voices") });
  const line = (player, isKnown) =>
    h(
      ".row.entry",
      {},
      h("b.grow", {}, player, isKnown && " ✓"),
      isKnown && button(t("voice.forget"), request("forget_voice", player), ".quiet"),
      button(t(isKnown ? "voice.again" : "voice.take"), request("enrol", player)),
    );
  const body = part(".stack", (players, known, unheard, speaking) => {
    if (speaking) {
      return [
        h("p.prompt.player-3", {}, t("voice.talk", { name: speaking })),
        progress,
        button(t("practice.stop"), () => ask("stop_practice")),
      ];
    }
    return [
      players.length ? players.map((player) => line(player, known.includes(player))) : t("voice.names"),
      unheard && h("p.problem", {}, t("voice.unheard", { name: unheard })),
    ];
  });
  const close = button(t("close"), () => box.close(), ".main");
  const how = h("p", {}, t("voices.how"));
  const box = dialog(t("step.voices"), how, body, problem, h(".row.last", {}, close));
  const stop = watch(({ table, voices }) => {
    if (!voices) return box.close();
    body.show(playersOf(table), voices.known, voices.unheard, voices.take?.player);
    progress.value = voices.take?.share ?? 0;
  });
  box.addEventListener("close", () => {
    stop();
    if (view.voices?.take) ask("stop_practice");
  });
}

export function voiceStep(known, folder, canHear) {
  if (!canHear) return h("p.small", {}, t("voices.deaf"));
  if (folder) return h("p.small", {}, t("voices.folder", { folder }));
  const standing = known.length ? t("voices.known", { names: listed(known) }) : t("voices.none");
  return [h("p.small", {}, standing), button(t("voices.open"), openVoices, ".quiet")];
}
