// Letting the referee get to know each player's voice.

import { button, dialog, h, part } from "../dom.js";
import { ask, view } from "../link.js";
import { isSure } from "../parts/asking.js";
import { closeButton, lastRow, problemLine, watchWhileOpen } from "../parts/dialogs.js";
import { listed, t } from "../words.js";

const playersOf = ({ teams }) => teams.flatMap(({ players }) => players).filter(Boolean);

function openVoices(mayTake) {
  const problem = problemLine();
  const request = (action, player) => () => problem.send(action, { player });
  const progress = h("progress.take", { "aria-label": t("step.voices") });
  const ifSure = (action, name) => async () =>
    (await isSure(t(`${action}.sure`, { name }))) && request(action, name)();
  const line = (player, isKnown, mayTake) =>
    h(
      ".row.entry",
      {},
      h("b.grow", {}, player, isKnown && " ✓"),
      isKnown && button(t("voice.forget"), ifSure("forget_voice", player), ".quiet"),
      mayTake &&
        button(
          t(isKnown ? "voice.again" : "voice.take"),
          (isKnown ? ifSure : request)("enrol", player),
        ),
    );
  const body = part(".stack", (players, known, others, unheard, speaking) => {
    if (speaking) {
      return [
        h("p.prompt.player-3", {}, t("voice.talk", { name: speaking })),
        progress,
        button(t("practice.stop"), () => ask("stop_practice")),
      ];
    }
    return [
      players.length
        ? players.map((player) => line(player, known.includes(player), mayTake))
        : t("voice.names"),
      others.length > 0 && h("p.small", {}, t("voices.others")),
      others.map((name) => line(name, true, false)),
      unheard && h("p.problem", {}, t("voice.unheard", { name: unheard })),
    ];
  });
  const how = h("p", {}, t("voices.how"));
  const box = dialog(t("step.voices"), how, body, problem, lastRow(closeButton()));
  watchWhileOpen(box, ({ table, voices }) => {
    if (!voices) return box.close();
    body.show(playersOf(table), voices.known, voices.others, voices.unheard, voices.take?.player);
    progress.value = voices.take?.share ?? 0;
  });
  box.addEventListener("close", () => {
    if (view.voices?.take) ask("stop_practice");
  });
}

export function voiceStep(known, folder, canHear, others) {
  const mayTake = canHear && !folder;
  const open = button(t("voices.open"), () => openVoices(mayTake), ".quiet");
  const toForget = known.length + others.length > 0 && open;
  if (!canHear) return [h("p.small", {}, t("voices.deaf")), toForget];
  if (folder) return [h("p.small", {}, t("voices.folder", { folder })), toForget];
  const standing = known.length ? t("voices.known", { names: listed(known) }) : t("voices.none");
  return [h("p.small", {}, standing), open];
}
