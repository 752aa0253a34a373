// Shows how the fetching and building of the models is getting on, above any screen or dialog.

import { button, h, part } from "../dom.js";
import { ask } from "../link.js";
import { language, listed, t } from "../words.js";

const MEGABYTE = 1e6;
const sum = (missing, key) => missing.reduce((total, model) => total + model[key], 0);

// With no `name`, it tells whether any model is still to come.
export const lacksModel = ({ models }, name) =>
  Boolean(models?.missing.some((model) => !name || model.name === name));

function explanation(_, doing, names, failure) {
  if (!failure) {
    const purposes = listed(names.map((name) => t(`models.for.${name}`)));
    return h("p", {}, t(`models.${doing}`, { purposes }));
  }
  return [
    h("p", { role: "alert" }, t(`models.failed.${failure.code}`)),
    h("details.small", {}, h("summary", {}, t("details")), failure.message),
    button(t("models.again"), () => ask("fetch_again"), ".main"),
  ];
}

export function modelsCard() {
  const [words, bar, amount] = [part(".stack", explanation), h("progress"), h("span.small")];
  const progress = h(".row", {}, bar, amount);
  const element = h(".models", { popover: "manual" }, words, progress);
  let topDialog;
  element.show = ({ models, game }) => {
    const isShown = Boolean(models) && (!game || game.is_over || game.winner !== null);
    // What is opened last lies on top.
    const dialog = [...document.querySelectorAll("dialog")].at(-1);
    if (dialog !== topDialog) element.togglePopover(false);
    topDialog = dialog;
    element.togglePopover(isShown);
    if (!isShown) return;
    const { missing, doing, failure } = models;
    const names = missing.map(({ name }) => name);
    words.show(language, doing, names, failure);
    progress.hidden = Boolean(failure);
    const [done, all] = ["done", "bytes"].map((key) => sum(missing, key));
    const isCounted = doing === "fetching" && all > 0;
    if (isCounted) bar.value = Math.min(done / all, 1);
    else bar.removeAttribute("value");
    bar.ariaLabel = t("starting");
    const megabytes = { done: Math.floor(done / MEGABYTE), all: Math.ceil(all / MEGABYTE) };
    amount.textContent = isCounted ? t("models.amount", megabytes) : "";
  };
  return element;
}
