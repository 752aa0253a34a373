// Marking the players for a room camera, what it can check at each seat, and a round to try it.

import { button, h, part } from "./dom.js";
import { ask, view } from "./link.js";
import { chestMap } from "./map.js";
import { closeButton, lastRow, watchWhileOpen, wideDialog } from "./parts/dialogs.js";
import { ruleSwitch } from "./parts/rules.js";
import { listed, t } from "./words.js";

const nameAt = (names, seat) => names[seat] || t("player", { n: seat + 1 });

function chart(names, gestures, checkable, practised) {
  const cell = (seat, gesture) => {
    const kind = practised[seat]?.includes(gesture)
      ? "seen"
      : checkable[seat]?.includes(gesture)
        ? "checked"
        : "trusted";
    return h(`td.${kind}`, {}, t(`gesture.${kind}`));
  };
  const head = gestures.map((gesture) => h("th", { scope: "col" }, t(`gesture.${gesture}`)));
  const rows = names.map((_, seat) =>
    h(
      "tr",
      {},
      h(`th.player-${seat}`, { scope: "row" }, nameAt(names, seat)),
      gestures.map((gesture) => cell(seat, gesture)),
    ),
  );
  const caption = h("caption", {}, t("gestures.chart"));
  return h("table.chart", {}, caption, h("tr", {}, h("td"), head), rows);
}

function practiceControls(isOn, gestures, checkable, practised) {
  if (!isOn) return button(t("gestures.practise"), () => ask("practise_gestures"));
  const isDue = (gesture) =>
    checkable.some((own, seat) => own.includes(gesture) && !practised[seat]?.includes(gesture));
  const due = gestures.find(isDue);
  const prompt = due ? t(`gesture.${due}.how`) : t("gestures.done");
  return [h("p.prompt", {}, prompt), button(t("practice.stop"), () => ask("stop_practice"))];
}

function openGestures() {
  const maps = view.table.chests.map((_, room) =>
    chestMap(room + 1, ({ seats }) =>
      ask("table", { chests: view.table.chests.with(room, seats) }),
    ),
  );
  const [table, practice] = [part("", chart), part(".row", practiceControls)];
  const isChecked = ruleSwitch("gestures", view.table.gestures, t("gestures.check"));
  const box = wideDialog(
    t("step.gestures"),
    h("p", {}, `${t("gestures.every_seat")} ${t("gestures.height")}`),
    h("p", {}, t(maps.length ? "gestures.mark" : "gestures.no_camera")),
    h(
      ".gesturing",
      {},
      maps,
      h(".stack", {}, table, h("p.small", {}, t("gestures.key")), practice),
    ),
    lastRow(isChecked, closeButton()),
  );
  watchWhileOpen(box, ({ table: { names, chests }, cameras, gestures }) => {
    const { checkable, practised } = gestures;
    maps.forEach(
      (map, room) => chests[room] && map.show(names, chests[room], cameras[room + 1].size),
    );
    table.show(names, gestures.names, checkable, practised);
    practice.show(gestures.is_practising, gestures.names, checkable, practised);
  });
  box.addEventListener("close", () => {
    if (view.gestures.is_practising) ask("stop_practice");
  });
}

export function gestureStep(isOn, isSeen, names, gestures, checkable) {
  const having = (test) =>
    names.flatMap((_, seat) => (test(checkable[seat]?.length ?? 0) ? [nameAt(names, seat)] : []));
  const groups = {
    all: having((count) => count === gestures.length),
    some: having((count) => count > 0 && count < gestures.length),
    none: having((count) => !count),
  };
  const lines = Object.entries(groups)
    .filter(([, group]) => group.length)
    .map(([kind, group]) => t(`gestures.${kind}`, { names: listed(group) }));
  const checks = isSeen ? [t("gestures.every_seat"), ...lines].join(" ") : t("gestures.unread");
  return [
    h("p.small", {}, isOn ? checks : t("gestures.off")),
    button(t("gestures.open"), openGestures, ".quiet"),
  ];
}
