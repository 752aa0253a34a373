// The game, to be read from two metres, with one tap or key for each of the table's answers.

import { callPicture, callWords } from "./calls.js";
import { button, fitted, h, keyed, part } from "./dom.js";
import { ask, view } from "./link.js";
import { countTiles } from "./parts/standings.js";
import { cells, noticeBox, numbAtFirst } from "./parts/steady.js";
import { reversalWords, undoButtons } from "./parts/undoing.js";
import { askToEnd, pauseButton, pauseCard, pauseOf, togglePause } from "./pausing.js";
import { openPlayers } from "./players.js";
import { replayKeys, watchButton } from "./replay/during.js";
import { joinCheck } from "./tacocat/check.js";
import { sumLine } from "./tacocat/sum.js";
import { listed, t } from "./words.js";

const answer = (action, fields) => ask(action, { call: view.game.call?.number, ...fields });
export const undo = () => view.game.can_undo && answer("undo");
export const redo = () => view.game.redo && answer("redo");

// The referee only suggests the loser of a race while the table keeps overruling it.
const isSuggested = (call) => call.type === "suggestion" || call.reason === "overruled";

function confirm() {
  const call = view.game.call;
  if (call?.is_open && (isSuggested(call) || call.claimant)) answer("confirm");
}

function recount(name, change) {
  const count = () => view.game.players.find((player) => player.name === name).cards;
  ask("set_cards", () => ({ player: name, cards: Math.max(count() + change, 0) }));
}

// Returns the words that confirm the call, those that lead to the names, and who may be named.
function offers(call, names) {
  if (!call?.is_open) return [null, "", []];
  if (call.type === "suggestion") return [t("confirm"), t("or_play_on"), []];
  if (isSuggested(call)) {
    return [t("confirm"), t("instead"), names.filter((name) => !call.players.includes(name))];
  }
  if (call.type === "takes_pile") {
    return [null, t("instead"), names.filter((name) => name !== call.player)];
  }
  const wins = call.claimant && t("wins", { name: call.claimant });
  const rivals = call.players.filter((name) => name !== call.claimant);
  return [wins, t("who_takes"), rivals.length ? call.players : names];
}

// A name may take two lines, so its longest word decides its size.
function fittedName(name) {
  const longest = Math.max(...name.split(" ").map((word) => word.length));
  return fitted("span", name, Math.max(longest, name.length / 2));
}

// Each name has the same place under every call.
function answers(call, names) {
  const [yes, lead, named] = offers(call, names);
  const action = call?.type === "takes_pile" ? "overrule" : "give_pile";
  const chip = (player, seat) =>
    named.includes(player) &&
    button(fittedName(player), () => answer(action, { player }), `.chip.player-${seat}`);
  const [confirming, watching] = cells(
    yes && button(keyed(yes, "↵"), confirm, ".main"),
    call && call.type !== "redeal" && watchButton(call, true),
  );
  const chips = h(".cells.chips", {}, cells(...names.map(chip)));
  return [confirming, h("span.lead", {}, lead), chips, watching];
}

function callCard(call, reversal, game, isHost) {
  if (!call) return h(".call.idle", {}, h("p", {}, t("call.none")));
  const [headline, detail] = callWords(call);
  const lines = [fitted("p.headline", headline), h("p.detail", {}, reversal || detail)];
  return h(
    `.call.${call.type}${call.is_fresh ? "" : ".past"}${call.because ? ".wordy" : ""}`,
    {},
    h(".text", {}, call.type === "cancelled" && reversal ? h("p.undone", {}, reversal) : lines),
    callPicture(call, game, isHost),
  );
}

function giveButton(name, seat) {
  return button(keyed(t("give_pile"), seat + 1), () => ask("give_pile", { player: name }), ".give");
}

export function playScreen() {
  const turn = part(".turn", (name, seat, word, pile) => [
    fitted(`p.whose.player-${seat}`, t("turn", { name })),
    word && h("p.word", {}, word),
    h("p.heap", {}, t("on_pile", { n: pile })),
  ]);
  const stage = part(".stage", (pause, ...call) =>
    pause ? pauseCard(...pause) : callCard(...call),
  );
  const learning = part("p.small.learning", (names) =>
    names.length ? t("chant.learning", { names: listed(names) }) : null,
  );
  const tiles = countTiles(recount, giveButton);
  const [choices, sum] = [part(".answers", answers), part(".total-line", sumLine)];
  const [undoing, pause] = [undoButtons(undo, redo), pauseButton()];
  const replay = part(".cell", () => watchButton(null));
  const players = button(t("change_players"), openPlayers, "", { title: t("refusal.mid_pile") });
  const forHost = view.is_host ? [players, button(t("end_game"), askToEnd)] : [];
  const others = h(".cells", {}, view.is_host && replay, cells(pause, ...forHost));
  const noticeSlot = noticeBox();
  stage.setAttribute("aria-live", "polite");
  sum.setAttribute("aria-live", "polite");
  const scene = h(".arena", {}, stage, learning, noticeSlot);
  return numbAtFirst({
    element: h(".play", {}, turn, scene, choices, tiles, h(".toolbar", {}, sum, undoing, others)),
    noticeSlot,
    keys: () => ({
      ...Object.fromEntries(
        view.game.players.map(({ name }, seat) => [
          seat + 1,
          () => ask("give_pile", { player: name }),
        ]),
      ),
      ...replayKeys(view.game.call),
      u: undo,
      y: redo,
      p: togglePause,
      ...(view.game.call?.is_open && view.game.call.type !== "takes_pile" && { enter: confirm }),
    }),
    show({ game, is_host }) {
      const names = game.players.map((player) => player.name);
      turn.show(game.on_turn, names.indexOf(game.on_turn), game.word, game.pile);
      stage.show(pauseOf(view), game.call, reversalWords(view), game.number, is_host);
      choices.show(!pauseOf(view) && game.call, names, game.can_replay);
      sum.show(game.counted, game.in_play);
      replay.show(game.can_replay);
      tiles.showCounts(game.players, "cards", game.on_turn, true);
      learning.show(game.not_yet_heard);
      undoing.show(game);
      pause.disabled = Boolean(pauseOf(view));
      players.disabled = !game.can_change_players;
      joinCheck();
    },
  });
}
