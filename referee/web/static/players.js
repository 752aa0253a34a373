// Joining, leaving and changing seats between two piles.

import { button, h, part } from "./dom.js";
import { view } from "./link.js";
import { seatNotices, shownAt, tableMap } from "./map.js";
import { cancelButton, lastRow, problemLine, wideDialog } from "./parts/dialogs.js";
import { FEWEST_PLAYERS, MOST_PLAYERS, nameInput, removeButton } from "./parts/names.js";
import { holdPause } from "./pausing.js";
import { sumLine } from "./tacocat/sum.js";
import { t } from "./words.js";

const countIn = (input) => Math.max(Math.round(input.valueAsNumber) || 0, 0);

export function openPlayers() {
  const { table, game, cameras } = view;
  let [pile, inPlay] = [table.pile, game.in_play];
  let rows = game.players.map((player) => {
    return { ...player, was: player.name, seat: table.seats[table.names.indexOf(player.name)] ?? null };
  });
  const column = (key) => rows.map((row) => row[key]);
  const map = tableMap((change) => {
    pile = change.pile ?? pile;
    change.seats?.forEach((seat, place) => (rows[place].seat = seat));
  });
  const drawMap = () =>
    map.show({ names: column("name"), seats: column("seat"), pile }, cameras[0]?.size);
  const [list, problem] = [h(".stack"), problemLine()];
  const counted = () => column("cards").reduce((sum, count) => sum + count);
  const sum = part(".summing", (total, expected) => {
    const accept = () => ((inPlay = total), drawSum());
    const canAccept = total !== expected && total <= game.deck_size;
    return [sumLine(total, expected), canAccept && button(t("sum.accept", { n: total }), accept)];
  });
  const drawSum = () => sum.show(counted(), inPlay);

  function line(row, place) {
    const oninput = ({ target }) => ((row.cards = countIn(target)), drawSum());
    const cards = {
      type: "number",
      min: 0,
      value: row.cards,
      oninput,
      "aria-label": t("their_cards"),
    };
    const earlier = () => draw(rows.toSpliced(place - 1, 2, row, rows[place - 1]));
    const leave = () => draw(rows.toSpliced(place, 1));
    return h(
      ".row",
      {},
      nameInput(row.name, place, ({ target }) => ((row.name = target.value), drawMap())),
      h("input.cards", cards),
      button("↑", earlier, ".quiet", { disabled: !place, "aria-label": t("earlier") }),
      removeButton(leave, rows.length <= FEWEST_PLAYERS),
    );
  }

  // Returns a newcomer's cards: those that nobody holds, the chosen deal, or a share of the rest.
  function newHand() {
    if (counted() < inPlay) return inPlay - counted();
    if (table.deal && inPlay + table.deal <= game.deck_size) {
      inPlay += table.deal;
      return table.deal;
    }
    const share = Math.floor(counted() / (rows.length + 1));
    for (let taken = 0; taken < share; taken++) {
      rows.reduce((most, row) => (row.cards > most.cards ? row : most)).cards--;
    }
    return share;
  }

  function join() {
    draw([...rows, { name: "", cards: newHand(), seat: null }]);
    [...list.querySelectorAll(".name")].at(-1).focus();
  }

  function draw(next) {
    rows = next;
    const add = button(`+ ${t("player.add")}`, join, "", { disabled: rows.length >= MOST_PLAYERS });
    list.replaceChildren(...rows.map(line), add);
    drawMap();
    drawSum();
  }

  async function save() {
    const [players, marks] = [column("name"), column("seat")];
    // Without a camera, a seat's place does not matter.
    if (cameras.length && marks.includes(null)) {
      problem.textContent = seatNotices(players, null, marks)[0].textContent;
      return;
    }
    const seats = marks.map((_, seat) => shownAt(marks, seat));
    const renamed = rows
      .filter(({ was, name }) => was !== undefined && was !== name.trim())
      .map(({ was, name }) => [was, name.trim()]);
    const change = { players, cards: column("cards"), seats, pile, renamed, in_play: inPlay };
    if (await problem.send("set_players", change)) box.close();
  }

  const buttons = lastRow(cancelButton(), button(t("save"), save, ".main"));
  const body = [h("p", {}, t("change_players.how")), h(".seating", {}, map, list), sum];
  const box = wideDialog(t("change_players"), body, problem, buttons);
  // Moving chairs and counting cards are no fouls.
  const held = holdPause();
  box.addEventListener("close", async () => (await held)());
  draw(rows);
}
