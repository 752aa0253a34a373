// The game, to be read from two metres, with one tap or key for each of the table's answers.

import { callPicture, callWords } from "./calls.js";
import { button, fitted, h, keyed, part } from "./dom.js";
import { ask, view } from "./link.js";
import { countTiles } from "./parts/standings.js";
import { askToEnd, pauseCard, pauseOf, togglePause } from "./pausing.js";
import { openPlayers } from "./players.js";
import { replayKeys, watchButton } from "./replay/during.js";
import { joinCheck } from "./tacocat/check.js";
import { listed, t } from "./words.js";

const answer = (action, fields) => ask(action, { call: view.game.call?.number, ...fields });
export const undo = () => view.game.can_undo && answer("undo");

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

function answers(call, names) {
  const chips = (action, players) =>
    players.map((player) =>
      button(player, () => answer(action, { player }), `.chip.player-${names.indexOf(player)}`),
    );
  if (call.type === "suggestion") {
    return [button(keyed(t("confirm"), "↵"), confirm, ".main"), h("span", {}, t("or_play_on"))];
  }
  if (isSuggested(call)) {
    const others = names.filter((name) => !call.players.includes(name));
    const yes = button(keyed(t("confirm"), "↵"), confirm, ".main");
    return [yes, h("span", {}, t("instead")), chips("give_pile", others)];
  }
  if (call.type === "takes_pile") {
    return [
      h("span", {}, t("instead")),
      chips(
        "overrule",
        names.filter((name) => name !== call.player),
      ),
    ];
  }
  const wins =
    call.claimant && button(keyed(t("wins", { name: call.claimant }), "↵"), confirm, ".main");
  const rivals = call.players.filter((name) => name !== call.claimant);
  return [
    wins,
    h("span", {}, t("who_takes")),
    chips("give_pile", rivals.length ? call.players : names),
  ];
}

function callCard(call, names, game, isHost) {
  if (!call) return h(".call.idle", {}, h("p", {}, t("call.none")));
  const [headline, detail] = callWords(call);
  const text = h(
    ".text",
    {},
    fitted("p.headline", headline),
    h("p.detail", {}, detail),
    h(
      ".answers",
      {},
      call.is_open && answers(call, names),
      call.type !== "redeal" && watchButton(call, true),
    ),
  );
  return h(
    `.call.${call.type}${call.is_fresh ? "" : ".past"}${call.because ? ".wordy" : ""}`,
    {},
    text,
    callPicture(call, game, isHost),
  );
}

function giveButton(name, seat) {
  return button(keyed(t("give_pile"), seat + 1), () => ask("give_pile", { player: name }), ".give");
}

export function playScreen() {
  const turn = part(".turn", (name, seat, word, pile) => [
    h(`p.whose.player-${seat}`, {}, t("turn", { name })),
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
  const undoButton = button(keyed(t("undo"), "U"), undo);
  const players = button(t("change_players"), openPlayers, "", { title: t("refusal.mid_pile") });
  const end = button(t("end_game"), askToEnd);
  const tools = h(
    ".tools",
    {},
    learning,
    undoButton,
    watchButton(null),
    button(keyed(t("pause"), "P"), togglePause),
    players,
    end,
  );
  stage.setAttribute("aria-live", "polite");
  return {
    element: h(".play", {}, turn, stage, tiles, tools),
    keys: () => ({
      ...Object.fromEntries(
        view.game.players.map(({ name }, seat) => [
          seat + 1,
          () => ask("give_pile", { player: name }),
        ]),
      ),
      ...replayKeys(view.game.call),
      u: undo,
      p: togglePause,
      ...(view.game.call?.is_open && view.game.call.type !== "takes_pile" && { enter: confirm }),
    }),
    show({ game, is_host }) {
      const names = game.players.map((player) => player.name);
      turn.show(game.on_turn, names.indexOf(game.on_turn), game.word, game.pile);
      stage.show(pauseOf(view), game.call, names, game.number, is_host);
      tiles.showCounts(game.players, "cards", game.on_turn, true);
      learning.show(game.not_yet_heard);
      undoButton.disabled = !game.can_undo;
      players.disabled = !game.can_change_players;
      players.hidden = end.hidden = !is_host;
      joinCheck();
    },
  };
}
