// Every dialog is built from these parts.

import { button, dialog, h } from "../dom.js";
import { send, watch } from "../link.js";
import { t } from "../words.js";

const close = ({ target }) => target.closest("dialog").close();

export const closeButton = (classes = ".main") => button(t("close"), close, classes);
export const cancelButton = () => button(t("cancel"), close);
export const lastRow = (...buttons) => h(".row.last", {}, buttons);

export function wideDialog(title, ...children) {
  const box = dialog(title, ...children);
  box.classList.add("wide");
  return box;
}

export function watchWhileOpen(box, watcher) {
  box.addEventListener("close", watch(watcher));
}

// Its `send` makes a request, shows the cause of a refusal, and resolves to whether it was granted.
export function problemLine() {
  const line = h("p.problem");
  line.send = async (...request) => !(line.textContent = (await send(...request)) ?? "");
  return line;
}
