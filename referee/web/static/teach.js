// Teaching the cards of an edition by showing each to the table camera.

import { button, dialog, h, part } from "./dom.js";
import { cardName } from "./edition.js";
import { ask, send, view, watch } from "./link.js";
import { tableMap } from "./map.js";
import { t } from "./words.js";

export function openTeaching() {
  const problem = h("p.problem");
  const request = (action, card) => async () =>
    (problem.textContent = (await send(action, { card })) ?? "");
  const cards = part(".taught", (taught, changes) =>
    taught.map(({ card, pictures }, number) => {
      const name = cardName(card);
      const picture = pictures
        ? h("img", { src: `api/taught/${number}.jpg?${changes}`, alt: "" })
        : h("span.untaught", {}, "+");
      const forget = () => confirm(t("teach.forget.sure", { name })) && request("forget", card)();
      const face = [picture, name, pictures > 1 && ` ×${pictures}`];
      return h(
        "figure",
        {},
        button(face, request("teach", card), "", { "aria-label": t("teach.card", { name }) }),
        pictures > 0 &&
          button("×", forget, ".quiet", {
            "aria-label": t("teach.forget", { name }),
          }),
      );
    }),
  );
  const map = tableMap((change) => ask("table", change));
  const folder = view.deck.taught_folder;
  const box = dialog(
    t("teach"),
    h("p", {}, folder ? t("teach.folder", { folder }) : t("teach.how")),
    !folder && h(".teaching", {}, map, cards),
    problem,
    h(
      ".row.last",
      {},
      button(t("close"), () => box.close(), ".main"),
    ),
  );
  box.classList.add("wide");
  const stop = watch(({ table, cameras, deck }) => {
    map.show({ ...table, seats: [] }, cameras[0]?.size);
    cards.show(deck.taught, deck.changes);
  });
  box.addEventListener("close", stop);
}
