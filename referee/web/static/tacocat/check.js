// Check my table: the page calls out who flips and slaps when, and then says what to change.

import { button, fitted, h, part } from "../dom.js";
import { ask, view } from "../link.js";
import { closeButton, lastRow, problemLine, watchWhileOpen, wideDialog } from "../parts/dialogs.js";
import { openPlayers } from "../players.js";
import { openReplay } from "../replay/during.js";
import { knows, listed, t, translated } from "../words.js";

const MOST_NAMED = 2; // More names than this cannot be read in a glance.
const ABOUT_THE_MARKS = ["pile_box", "given_to", "unseen", "unnamed"];
const STEPS = ["flip", "others", "last", "stay"];
let isOpen = false;

const score = ({ right, counted }) =>
  counted ? t("check.score", { right, counted }) : t("check.nothing");

function introduction(isFilmed, isInGame, begin) {
  const steps = STEPS.map((step) => h("li", {}, t(`check.how.${step}`)));
  return [
    h("p", {}, t(isInGame ? "check.how.in_game" : "check.how")),
    h("ol", {}, steps),
    h("p.small", {}, t(isFilmed ? "check.will_keep" : "will_not_record")),
    lastRow(closeButton(""), button(t("check.begin"), begin, ".main", { autofocus: true })),
  ];
}

// Returns who is to move, what they are to do, and what comes next.
function cueWords({ kind, player: name }, names) {
  const rest = names.filter((each) => each !== name);
  const others = rest.length > MOST_NAMED ? t("check.all_but", { name }) : listed(rest);
  const next = name ? t("check.next", { name }) : "";
  return {
    ready: ["", t("check.cue.ready"), next],
    flip: [name, t("check.cue.flip"), t("check.then", { name })],
    others: [others, t("check.cue.slap"), t("check.wait", { name })],
    last: [name, t("check.cue.slap"), ""],
    hands_off: ["", t("check.cue.hands_off"), next],
    done: ["", t("check.cue.done"), ""],
  }[kind];
}

function cueCard(cue, names) {
  const [who, what, next] = cueWords(cue, names);
  const colour = ["flip", "last"].includes(cue.kind) ? `.player-${names.indexOf(cue.player)}` : "";
  const lines = [fitted("p.mover", who), fitted("p.move", what), h("p.then", {}, next)];
  return h(`.cue.${cue.kind}${colour}`, {}, lines);
}

function roundTable(rounds, names) {
  const cell = ({ outcome, named }, move) => {
    const key = knows(`check.${move}.${outcome}`) ? `${move}.${outcome}` : `mark.${outcome}`;
    return h(`td.${outcome}`, {}, t(`check.${key}`, { name: named }));
  };
  const head = ["flip", "race"].map((move) => h("th", { scope: "col" }, t(`check.${move}`)));
  const rows = rounds.map(({ player, flip, race }) => {
    const name = h(`th.player-${names.indexOf(player)}`, { scope: "row" }, player);
    return h("tr", {}, name, cell(flip, "flip"), cell(race, "race"));
  });
  return h("table.chart", {}, h("tr", {}, h("td"), head), rows);
}

// Returns the request that gives each of two players the other's seat.
function swapRequest(pair) {
  const { names, seats, pile } = view.table;
  const [one, other] = pair.map((name) => names.indexOf(name));
  const swapped = seats.with(one, seats[other]).with(other, seats[one]);
  if (!view.game) return ["table", { seats: swapped }];
  const cards = view.game.players.map((player) => player.cards);
  return ["set_players", { players: names, cards, seats: swapped, pile }];
}

function findingLine({ code, sentence, measured, needed, players }, mend) {
  const values = { measured, needed, player: players[0], other: players[1] };
  const key = knows(`advice.${code}`) ? `advice.${code}` : `finding.${code}`;
  return h("p.problem", {}, translated(key, sentence, values), mend(code, players));
}

function resultPanel(result, names, keptAs, mend, again) {
  const findings = result.findings.map((finding) => findingLine(finding, mend));
  const advice = [
    h("p.total", {}, score(result)),
    findings.length ? findings : h("p", {}, t("check.all_well")),
    h("p.small", {}, t("check.take_back"), " ", t(keptAs ? "check.kept" : "check.not_kept")),
  ];
  const replay = keptAs && button(t("replay.title"), () => openReplay(keptAs));
  return [
    h(".result", {}, h(".stack", {}, advice), roundTable(result.rounds, names)),
    lastRow(replay, button(t("check.again"), again), closeButton()),
  ];
}

export function openCheck() {
  // A result is shown only to those who saw its cues, since the table may have changed since.
  let hasRun = false;
  const problem = problemLine();
  const again = () => ((hasRun = false), show(view));

  async function begin({ target }) {
    [target.disabled, target.textContent] = [true, t("starting")];
    await problem.send("check_table");
    [target.disabled, target.textContent] = [false, t("check.begin")];
  }

  function mend(code, players) {
    const swap = async () => (await problem.send(...swapRequest(players))) && again();
    if (code === "swapped") return button(t("check.swap"), swap);
    const canMove = view.game?.can_change_players && ABOUT_THE_MARKS.includes(code);
    return canMove && button(t("change_players"), () => (box.close(), openPlayers()));
  }

  const still = part(".stack", (result, names, keptAs, isFilmed, isInGame) =>
    result
      ? resultPanel(result, names, keptAs, mend, again)
      : introduction(isFilmed, isInGame, begin),
  );
  const card = part("", cueCard);
  const progress = h("progress", { "aria-label": t("check") });
  const stop = button(t("practice.stop"), () => ask("stop_practice"));
  const running = h(".stack", {}, card, h(".row", {}, progress, stop));
  card.setAttribute("aria-live", "assertive");

  function show({ check: { cue, result, kept_as, is_filmed }, table: { names }, game }) {
    hasRun ||= Boolean(cue);
    [running.hidden, still.hidden] = [!cue, Boolean(cue)];
    if (!cue) return still.show(hasRun && result, names, kept_as, is_filmed, Boolean(game));
    [progress.max, progress.value] = [cue.rounds, cue.round];
    return card.show(cue, names);
  }

  const box = wideDialog(t("check"), still, running, problem);
  box.classList.add("check");
  isOpen = true;
  watchWhileOpen(box, show);
  box.addEventListener("close", () => {
    isOpen = false;
    if (view.check.cue) ask("stop_practice");
  });
}

// A page that is loaded in the middle of a check must call out the rest of it.
export function joinCheck() {
  if (view.check?.cue && !isOpen) openCheck();
}

export function checkStep(result, hasCamera) {
  if (!hasCamera) return h("p.small", {}, t("check.no_camera"));
  const standing = result ? t("check.latest", { score: score(result) }) : t("check.why");
  return [h("p.small", {}, standing), button(t("check.open"), openCheck, ".quiet")];
}
