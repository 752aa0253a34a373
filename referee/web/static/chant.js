// Trying the chant on the referee, and teaching it a chant of one's own.

import { button, dialog, h, part } from "./dom.js";
import { ask, view } from "./link.js";
import { isSure } from "./parts/asking.js";
import { closeButton, lastRow, problemLine, watchWhileOpen } from "./parts/dialogs.js";
import { t } from "./words.js";

function standing({ is_heard, is_known, is_taught, enrolled_folder }) {
  if (is_heard) return t("chant.heard");
  if (is_taught || enrolled_folder) return t("chant.taught");
  return t(is_known ? "chant.known" : "chant.spelt");
}

function progress(words, { kind, word, count, needed }) {
  return [
    h("p.prompt", {}, word || kind === "trial" ? t(`chant.${kind}`, { word }) : ""),
    h(
      ".chant",
      {},
      words.map((each) => h(each === word ? "span.lit" : "span", {}, each)),
    ),
    h("progress", { max: needed, value: count, "aria-label": t("step.chant") }),
    button(t("practice.stop"), () => ask("stop_practice")),
  ];
}

function openChant() {
  const problem = problemLine();
  const request = (action) => () => problem.send(action);
  const ifSure = (action) => async () => (await isSure(t(`${action}.sure`))) && request(action)();
  const body = part(".stack", (chant) => {
    if (chant.practice) return progress(chant.words, chant.practice);
    const folder = chant.enrolled_folder;
    const needsTeaching = !(chant.is_known || chant.is_taught || folder);
    const teach = (chant.is_taught ? ifSure : request)("teach_chant");
    return [
      h("p", {}, standing(chant)),
      h(
        ".row",
        {},
        button(t("chant.try"), request("try_chant"), needsTeaching ? "" : ".main"),
        !folder && button(t("chant.teach"), teach, needsTeaching ? ".main" : ""),
        !folder && chant.is_taught && button(t("chant.forget"), ifSure("forget_chant"), ".quiet"),
      ),
      h("p.small", {}, folder ? t("chant.folder", { folder }) : t("chant.teach.how")),
    ];
  });
  const box = dialog(t("step.chant"), body, problem, lastRow(closeButton("")));
  watchWhileOpen(box, ({ chant }) => body.show(chant));
  box.addEventListener("close", () => {
    if (view.chant.practice) ask("stop_practice");
  });
}

export function chantStep(chant, canHear) {
  if (!canHear) return h("p.small", {}, t("chant.deaf"));
  return [h("p.small", {}, standing(chant)), button(t("chant.open"), openChant, ".quiet")];
}
