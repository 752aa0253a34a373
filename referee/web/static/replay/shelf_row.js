// One recording in the list, with all that can be done to it.

import { button, h, toggle } from "../dom.js";
import { view } from "../link.js";
import { isSure } from "../parts/asking.js";
import { t } from "../words.js";
import { howItIsKept, joined, whatWasPlayed, when, whoPlayed } from "./describing.js";
import { correctMarks } from "./intake.js";
import { go, goInstead } from "./places.js";

// `act` sends an action, and resolves to whether it was granted. `isFull` says if the quota is.
// The row is changed in place, so that a tap or the focus survives.
export function shelfRow(name, { act, isFull, problem }) {
  let game;
  async function resume() {
    if (await act("resume_game", { name })) goInstead({});
  }
  async function keep(pinned) {
    const isAgreed = pinned || !isFull() || (await isSure(t("unpin.sure")));
    if (!(isAgreed && (await act("pin", { name, pinned })))) pin.firstChild.checked = game.pinned;
  }
  async function remove() {
    const which = joined([whoPlayed(game), when(game.started), game.video]);
    const stays = game.spared_for === "other_files" && t("shelf.others_stay");
    if (await isSure(t("delete.sure"), [which, stays])) act("delete", { name });
  }
  const [who, what, how] = [h("b"), h("p.small.about-game"), h("p.small.one-line")];
  const replay = button(t("replay.title"), () => go({ recording: name }), ".main");
  const resumption = button(t("resume"), resume);
  const correction = button(t("video.correct"), () => correctMarks(name, problem));
  const [pin, removal] = [toggle(t("pin"), false, keep), button(t("delete"), remove)];
  const element = h(
    ".row.entry",
    {},
    h(".grow", {}, who, what, how),
    h(".choices", {}, correction, resumption, replay, pin, removal),
  );
  element.show = (next) => {
    if (next.pinned !== game?.pinned) pin.firstChild.checked = next.pinned;
    game = next;
    who.textContent = whoPlayed(game);
    what.textContent = whatWasPlayed(game);
    how.textContent = how.title = howItIsKept(game);
    replay.hidden = game.is_score_only;
    resumption.hidden = !(game.can_resume && game.is_stored);
    resumption.disabled = Boolean(view.game) && !view.game.is_over && view.game.winner === null;
    resumption.title = resumption.disabled ? t("shelf.end_first") : "";
    correction.hidden = !game.can_correct;
    pin.hidden = removal.hidden = !game.is_stored;
    removal.disabled = game.pinned || game.is_live;
  };
  return element;
}
