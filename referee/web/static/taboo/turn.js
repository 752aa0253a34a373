// A turn: the card, the timer, the score, the latest call, and a button for each outcome.

import { button, h, keyed, part } from "../dom.js";
import { ask, isConnected, receivedAt, view } from "../link.js";
import { cells, noticeBox, REACTION_MS } from "../parts/steady.js";
import { undoButtons } from "../parts/undoing.js";
import { pauseButton, pauseCard, pauseOf, togglePause } from "../pausing.js";
import { t } from "../words.js";
import { answerKeys, callBox } from "./calls.js";
import { scoreTiles, seatOf } from "./score.js";
import { redo, undo } from "./undoing.js";

const HURRY_S = 10;
const OUTCOMES = {
  pass: { key: "arrowright", sign: "→", roles: ["holder", "speaker"] },
  guessed: { key: "g", sign: "G", roles: ["holder", "speaker"] },
  buzz_in: { key: "b", sign: "B", roles: ["holder", "opponents"] },
};

function cardFace({ target, forbidden }) {
  const longest = Math.max(...target.split(" ").map((word) => word.length), target.length / 2);
  const heading = h("p.target", {}, target);
  const words = forbidden.map((word) => h("li", {}, word));
  const face = h(".face", {}, heading, h("ul.forbidden", { "aria-label": t("forbidden") }, words));
  face.style.setProperty("--letters", longest);
  face.style.setProperty("--lines", Math.max(words.length, 5));
  return face;
}

export function timer() {
  const [digits, sand] = [h("output"), h("progress", { "aria-hidden": true })];
  const element = h(".timer", { role: "timer" }, digits, sand);
  function draw() {
    if (!element.isConnected || !view.game) return;
    const gone = view.game.is_running && isConnected ? (performance.now() - receivedAt) / 1000 : 0;
    const left = Math.max(view.seconds_left - gone, 0);
    const text = String(Math.ceil(left));
    if (digits.value !== text) digits.value = text;
    sand.value = left / view.game.turn_seconds;
    element.classList.toggle("hurry", left <= HURRY_S);
    requestAnimationFrame(draw);
  }
  requestAnimationFrame(draw);
  return element;
}

function middle(pause, hasCard, card, team, isReplaying) {
  const message = (spec, text) => h(".call.guessing", {}, h(spec, {}, text));
  if (!team) return message("p.headline", t("time_up"));
  if (pause) return pauseCard(...pause, view.is_host);
  if (isReplaying) return message("p.detail", t("replaying"));
  if (card) return cardFace(card);
  if (hasCard) return message("p.headline", t("guess_now", { team }));
  return message("p.detail", t("card.show"));
}

export function turnScreen() {
  const { role } = view;
  // With printed cards in hand, the scoreboard may be the only screen.
  const hasAll = role === "scoreboard" && view.game.is_printed;
  const own = Object.entries(OUTCOMES).filter(([, { roles }]) => hasAll || roles.includes(role));
  let [showing, aimedAt, settling] = [view.game.deal, view.game.deal];
  // The referee itself knows which card a buzz is meant for.
  const give = (action) => ask(action, { deal: action === "buzz_in" ? showing : aimedAt });
  const buttons = own.map(([action, { sign }]) =>
    button(keyed(t(action), sign), () => give(action), `.${action}`),
  );
  const aimed = buttons.filter((each) => !each.matches(".buzz_in"));
  function aimAt(deal) {
    aimedAt = deal;
    aimed.forEach((each) => each.setAttribute("aria-disabled", deal !== showing));
  }
  function follow(deal) {
    if (deal === showing) return;
    showing = deal;
    aimAt(null);
    clearTimeout(settling);
    settling = setTimeout(() => aimAt(deal), REACTION_MS);
  }
  const fresh = ({ suggestion }) => (suggestion?.cards_ago <= 1 ? suggestion : null);

  const whose = part(".speaking", ({ speaker, team }) =>
    h(`p.whose.player-${seatOf(team)}`, {}, t("speaks", { name: speaker })),
  );
  const [stage, calls, tiles] = [part(".stage", middle), callBox(), scoreTiles()];
  const [undoing, pausing] = [undoButtons(undo, redo), pauseButton()];
  const tools = h(".toolbar", {}, undoing, cells(pausing));
  const noticeSlot = noticeBox();
  const holder = h(".card-side", {}, stage, noticeSlot);
  const outcomes = buttons.length > 0 && h(".outcomes", {}, buttons);
  return {
    element: h(`.round.${role}`, {}, whose, timer(), tiles, holder, calls, outcomes, tools),
    isBrief: true,
    noticeSlot,
    keys: () => ({
      ...Object.fromEntries(own.map(([action, { key }]) => [key, () => give(action)])),
      ...answerKeys(fresh(view.game)),
      p: togglePause,
    }),
    show({ game }) {
      const pause = pauseOf(view);
      follow(game.deal);
      if (game.turn) whose.show(game.turn);
      stage.show(pause, game.has_card, game.card, game.turn?.team, game.is_replaying);
      calls.show(fresh(game), t(game.listens ? "call.none" : "call.none.deaf"));
      tiles.update(game);
      undoing.show(game);
      pausing.disabled = Boolean(pause);
      const isHeld = Boolean(pause) || game.is_replaying;
      buttons.forEach((each) => (each.disabled = isHeld || (!game.turn && aimed.includes(each))));
    },
  };
}
