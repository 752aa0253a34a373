// Teaching the cards of an edition by showing each to the table camera.

import { button, h, part } from "./dom.js";
import { ask, view } from "./link.js";
import { tableMap } from "./map.js";
import { isSure } from "./parts/asking.js";
import { closeButton, lastRow, problemLine, watchWhileOpen, wideDialog } from "./parts/dialogs.js";
import { plain, t } from "./words.js";

export function openTeaching() {
  const problem = problemLine();
  const request = (action, card) => () => problem.send(action, { card });
  const cards = part(".taught", (taught, changes) =>
    taught.map(({ card, pictures }, number) => {
      const name = plain(card);
      const picture = pictures
        ? h("img", { src: `api/taught/${number}.jpg?${changes}`, alt: "" })
        : h("span.untaught", {}, "+");
      const forget = async () =>
        (await isSure(t("teach.forget.sure", { name }))) && request("forget", card)();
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
  const box = wideDialog(
    t("teach"),
    h("p", {}, folder ? t("teach.folder", { folder }) : t("teach.how")),
    !folder && h(".teaching", {}, map, cards),
    problem,
    lastRow(closeButton()),
  );
  watchWhileOpen(box, ({ table, cameras, deck }) => {
    map.show({ ...table, seats: [] }, cameras[0]?.size);
    cards.show(deck.taught, deck.changes);
  });
}
