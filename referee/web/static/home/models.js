// Shows how the fetching and building of the models is getting on, above whatever is open.

import { button, h, part } from "../dom.js";
import { ask } from "../link.js";
import { language, listed, t } from "../words.js";

const MEGABYTE = 1e6;

// With no `name`, it tells whether any model is still to come.
export const lacksModel = ({ models }, name) =>
  Boolean(models?.missing.some((model) => !name || model === name));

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
  element.show = ({ models, game }) => {
    const isShown = Boolean(models) && (!game || game.is_over || game.winner !== null);
    element.togglePopover(isShown);
    if (!isShown) return;
    const { missing, doing, failure, done, all } = models;
    words.show(language, doing, missing, failure);
    progress.hidden = Boolean(failure);
    const isCounted = doing === "fetching";
    if (isCounted) bar.value = Math.min(done / all, 1);
    else bar.removeAttribute("value");
    bar.ariaLabel = t("starting");
    const megabytes = { done: Math.floor(done / MEGABYTE), all: Math.ceil(all / MEGABYTE) };
    amount.textContent = isCounted ? t("models.amount", megabytes) : "";
  };
  return element;
}
