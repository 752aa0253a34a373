// Corrects a name in the standings, which also joins two spellings of one person.

import { dialog, h, select } from "../dom.js";
import { view } from "../link.js";
import { cancelButton, lastRow, problemLine } from "../parts/dialogs.js";
import { t } from "../words.js";

export function openRenaming() {
  const names = view.evening.people.map(({ name }) => [name, name]);
  const field = h("input", { value: names[0][0], required: true, pattern: String.raw`.*\S.*` });
  const who = select(t("evening.rename.who"), names, field.value, (name) => (field.value = name));
  const problem = problemLine();
  async function save(event) {
    event.preventDefault();
    if (await problem.send("rename_in_evening", { name: who.value, to: field.value })) box.close();
  }
  const form = h(
    "form.stack",
    { onsubmit: save },
    h("label", {}, t("evening.rename.who"), who),
    h("label", {}, t("evening.rename.to"), field),
    h("p.small", {}, t("evening.rename.how")),
    lastRow(cancelButton(), h("button.main", {}, t("save"))),
    problem,
  );
  const box = dialog(t("evening.rename"), form);
  box.classList.add("renaming");
}
