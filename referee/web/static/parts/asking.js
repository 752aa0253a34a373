// What cannot be undone is asked first. The browser's own box would speak the browser's language.

import { button, dialog, h } from "../dom.js";
import { ask } from "../link.js";
import { t } from "../words.js";
import { cancelButton, lastRow } from "./dialogs.js";
import { REACTION_MS } from "./steady.js";

// Resolves to whether the user agreed. `more` is shown under the question.
export function isSure(question, more = [], agreement = t("yes")) {
  // The second tap of a double one must not answer the question.
  const yes = button(agreement, () => box.close("yes"), ".main", { disabled: true });
  setTimeout(() => (yes.disabled = false), REACTION_MS);
  const lines = more.filter(Boolean).map((line) => h("p", {}, line));
  const box = dialog(question, lines, lastRow(cancelButton(), yes));
  box.role = "alertdialog";
  box.ariaLabel = question;
  return new Promise((resolve) => {
    box.addEventListener("close", () => resolve(box.returnValue === "yes"));
  });
}

// Resolves to whether the user agreed.
export async function askIfSure(question, action) {
  const isAgreed = await isSure(t(question));
  if (isAgreed) await ask(action);
  return isAgreed;
}
