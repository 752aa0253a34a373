// A recording's calls in a list, and the chosen one at its moment.

import { button, h, part } from "../dom.js";
import { gameOf } from "../games.js";
import { t } from "../words.js";
import { attempt } from "./api.js";
import { floatingProblem } from "./cover.js";
import { following } from "./following.js";
import { colourOf } from "./monitor.js";
import { poseGallery } from "./poses.js";
import { clock, projector } from "./projector.js";
import { outcomeWords, rulingWords, titleOf, whyWords } from "./sentences.js";
import { timeline } from "./timeline.js";
import { verdictPanel } from "./verdict.js";

const REFRESH_MS = 1000;
const WRITTEN_WITHIN_S = 0.3;
const MOST_WAITS = 5;

// A hand's rank is only "≈" where the order of its neighbours is not sure.
function handsOf({ race }) {
  const counted = race?.hands.filter((hand) => hand.counts) ?? [];
  const areLevel = (one, later) =>
    one && later && later.t - one.t <= later.error + one.error && !later.after.includes(one.player);
  return (race?.hands ?? []).map((hand) => {
    const order = counted.indexOf(hand);
    const isShared = areLevel(counted[order - 1], hand) || areLevel(hand, counted[order + 1]);
    const rank = order < 0 || race.hands.length < 2 ? "" : `${isShared ? "≈" : ""}${order + 1}. `;
    const [colour, ink] = ["--own", "--own-ink"].map((name) => colourOf(hand.place, name));
    return { ...hand, label: (hand.counts ? rank : "✗ ") + hand.player, colour, ink };
  });
}

// It has the same three lines before and after a verdict, so that nothing under it moves.
function entry(call, choose) {
  const lines = [
    h("p.row", {}, h("b.grow", {}, titleOf(call)), h("span.small", {}, clock(call.moment))),
    h(call.is_overruled ? "s" : "p", {}, rulingWords(call)),
    h("p.outcome.one-line", {}, outcomeWords(call)),
  ];
  return button(lines, () => choose(call.number), ".entry-call", { "data-call": call.number });
}

function standings({ game, counts, pile, in_play, winner }) {
  const tile = ([name, count], seat) =>
    h(
      `span.standing.player-${seat}`,
      {},
      name === winner && "★ ",
      `${name} `,
      h("output", {}, count),
    );
  const counted = counts?.reduce((sum, [, count]) => sum + count, pile);
  const facts = pile !== null && [
    h("span", {}, t("on_pile", { n: pile })),
    gameOf(game).replay.sumLine?.(counted, in_play),
  ];
  return [h(".tiles-in-line", {}, counts?.map(tile)), h(".small.sums", {}, facts)];
}

// `first` picks the call to open, and `hush` wraps the playing of sound. `leave` holds the way out.
export function replayer({ api, first, leave, hush, opened, problem = floatingProblem() }) {
  let account, chosen, shown, stopFollowing;
  let loading = new AbortController();
  let isClosed = false;
  const list = part("nav.calls", (calls) => calls.map((call) => entry(call, choose)));
  const counts = part(".counts", standings);
  const stage = h(".scene");
  const current = () => account.calls.find(({ number }) => number === chosen);
  const panel = verdictPanel(api, show);

  function show(next) {
    account = { ...next, calls: next.calls.map((call) => ({ ...call, game: next.game })) };
    const hadFocus = list.contains(document.activeElement);
    list.show(account.calls);
    counts.show({ ...account, calls: null });
    for (const each of list.children) {
      each.ariaCurrent = Number(each.dataset.call) === chosen;
      if (hadFocus && each.ariaCurrent === "true") each.focus({ preventScroll: true });
    }
    if (current()) panel.show(current(), account);
  }

  function choose(number) {
    if (!account.calls.some((call) => call.number === number)) return;
    chosen = number;
    show(account);
    opened?.(number);
    list
      .querySelector("[aria-current=true]")
      .scrollIntoView({ block: "nearest", inline: "nearest" });
    loading.abort();
    loading = new AbortController();
    shown = null;
    stage.inert = true;
    return attempt(problem, () => open(current(), loading.signal));
  }

  // The last of a fresh call's picture and sound may not have been recorded yet.
  async function fetchScene(call, signal) {
    for (let waits = 0; ; waits++) {
      const scene = await api.get("scene", { call: call.number }, signal);
      const isThere = scene.films.every(({ times }) => times.at(-1) >= scene.moment);
      if (!account.is_live || isThere || waits === MOST_WAITS) return scene;
      await new Promise((resolve) => setTimeout(resolve, 1000 * WRITTEN_WITHIN_S));
    }
  }

  async function open(call, signal) {
    const scene = await fetchScene(call, signal);
    const [hands, players] = [handsOf(scene), call.players ?? []];
    const goTo = (time) => screen.goTo(time);
    const line = timeline(scene, hands, players, goTo);
    const screen = projector({ api, scene, hands, signal, moved: line.show, hush });
    const poses = poseGallery({ api, call, scene, players, signal, goTo });
    const parts = [
      h("p.reason", {}, whyWords(call, scene)),
      screen.element,
      panel,
      h(".evidence", {}, line, line.key && h("p.small", {}, line.key)),
      poses.element,
    ];
    stage.replaceChildren(...parts.filter(Boolean));
    [shown, stage.inert, stage.dataset.call] = [screen, false, call.number];
    await screen.load(() => (follow(), poses.load()));
  }

  function openFirst() {
    if (account.calls.length) return choose((first(account.calls) ?? account.calls[0]).number);
    loading.abort();
    stage.replaceChildren(h("p.waiting", {}, t("replay.no_calls")));
  }

  // An answer that a verdict has overtaken is old. Corrected marks give other calls altogether.
  async function refresh() {
    const before = account;
    const next = await api.get("calls");
    if (isClosed || account !== before) return;
    show(next);
    if (next.marked_at !== before.marked_at || !current()) openFirst();
  }

  // The counts wait until the first picture shows.
  function follow() {
    if (!isClosed) stopFollowing ??= following(REFRESH_MS, refresh, problem);
  }

  // Space only ever plays and stops, whatever was pressed last. Enter presses a button.
  function onKey(event) {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === " ") event.preventDefault();
    if (!account || (key === " " ? event.repeat : target.closest("select"))) return;
    const keys = { arrowup: () => choose(chosen - 1), arrowdown: () => choose(chosen + 1) };
    const action = { ...keys, ...shown?.keys }[key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action(event);
  }

  document.addEventListener("keydown", onKey);
  attempt(problem, async () => {
    const answer = await api.get("calls", { brief: 1 });
    if (isClosed) return;
    show(answer);
    await openFirst();
    follow();
  });
  list.setAttribute("aria-label", t("replay.calls"));
  return {
    element: h(
      ".replayer",
      // Firefox presses a button when Space is let go.
      { onkeyup: (event) => void (event.key === " " && event.preventDefault()) },
      h(".top", {}, leave, counts),
      list,
      stage,
      problem,
    ),
    close() {
      isClosed = true;
      loading.abort();
      stopFollowing?.();
      document.removeEventListener("keydown", onKey);
    },
  };
}
