// One time line: each hand's landing with its error, or the words and moves, over the sound wave.

import { button, h } from "../dom.js";
import { knows, number, t } from "../words.js";
import { eventWords } from "./sentences.js";

const SVG = "http://www.w3.org/2000/svg";
const LEAST_MARGIN_S = 0.06;
const TICKS_MS = [10, 20, 50, 100, 200, 500, 1000, 2000];
const TICK_APART_PX = 110;
const MOST_FRAME_LINES = 120;
const WAVE_BARS = 700;

function drawing(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children);
  return element;
}

// A slap that did not count is measured against its card.
const cardOf = (scene, hands) => (hands.every((hand) => hand.counts) ? null : scene.race.card);

function spanOf(scene, hands) {
  if (scene.race?.why.code === "untimed" || hands.length < 2) return [scene.start, scene.end];
  const card = cardOf(scene, hands);
  const first = Math.min(...hands.map((hand) => hand.t - hand.error), card?.t ?? Infinity);
  const last = Math.max(...hands.map((hand) => hand.t + hand.error));
  const margin = Math.max(0.12 * (last - first), LEAST_MARGIN_S);
  return [first - margin, last + margin];
}

// The sound is moved by its lag, so that a thud lies under its hand.
function wave({ peaks, step, lag }, soundStart, [start, end]) {
  const placeAt = (bar) => (start + ((end - start) * bar) / WAVE_BARS + lag - soundStart) / step;
  const bars = Array.from({ length: WAVE_BARS }, (_, bar) => {
    const first = Math.floor(placeAt(bar));
    const own = first < 0 ? [] : peaks.slice(first, Math.max(placeAt(bar + 1), first + 1));
    return Math.max(...own, 1);
  });
  const loudest = Math.max(...bars);
  const side = (sign) => bars.map((peak, bar) => `${bar},${(sign * peak) / loudest}`);
  const shape = drawing("polygon", { points: [...side(1), ...side(-1).reverse()].join(" ") });
  return drawing("svg", { viewBox: `0 -1 ${WAVE_BARS} 2`, preserveAspectRatio: "none" }, shape);
}

// `hands` have a `label`. A tap goes to that time, by `goTo`.
export function timeline(scene, hands, players, goTo) {
  const span = spanOf(scene, hands);
  const [start, end] = span;
  const isRace = start !== scene.start || end !== scene.end;
  const zero = isRace ? scene.race.zero : scene.moment;
  const share = (time) => (time - start) / (end - start);
  const inside = (time) => time >= start && time <= end;
  const at = (time, element, width) => {
    element.style.left = `${100 * share(time)}%`;
    if (width) element.style.width = `${(100 * width) / (end - start)}%`;
    return element;
  };
  const lane = (classes, name, ...marks) =>
    h(`.lane${classes}`, {}, h(".name", {}, name), h(".track", {}, marks));
  const ms = (seconds) => Math.round(1000 * seconds);

  function handLane(hand) {
    const figures = hand.counts && `${ms(hand.t - zero)} ± ${ms(hand.error)} ms`;
    const lack = `replay.uncounted.${hand.lack}`;
    const note = hand.counts
      ? hand.is_guessed && t("replay.guessed")
      : t(knows(lack) ? lack : "replay.uncounted");
    const side = share(hand.t) > 0.5 ? -1 : 1;
    const caption = h(
      `span.figures-${side < 0 ? "before" : "after"}`,
      {},
      [figures, note].filter(Boolean).join(", "),
    );
    return lane(
      `.player-${hand.place}${hand.counts ? "" : ".uncounted"}`,
      button(hand.label, () => goTo(hand.t), ".chip"),
      at(hand.t - hand.error, h(".error"), 2 * hand.error),
      at(hand.t, h(".landing")),
      at(hand.t + side * hand.error, caption),
    );
  }

  function cardLane(card) {
    const tag = button(eventWords(card), () => goTo(card.t), ".event");
    return lane(".card", t("replay.card"), at(card.t, tag));
  }

  function missingLane(name) {
    const note = h("span.absent", {}, t("replay.no_slap"));
    return lane(`.player-${players.indexOf(name)}`, h("span.chip", {}, name), note);
  }

  function eventLane(name, events) {
    const marks = events.map((event, order) => {
      const own = Math.abs(event.t - scene.moment) < 0.001 ? ".own" : "";
      const tag = button(eventWords(event), () => goTo(event.t), `.event.level-${order % 2}${own}`);
      tag.classList.toggle("late", share(event.t) > 0.8);
      return at(event.t, tag);
    });
    return events.length > 0 && lane(".events", name, marks);
  }

  function soundLane(sound) {
    const thud = (time, classes) =>
      inside(time - sound.lag) && at(time - sound.lag, h(`.thud${classes}`));
    const heard = hands.filter((hand) => hand.heard !== null);
    const thuds = [
      ...heard.map((hand) => thud(hand.heard, `.player-${hand.place}`)),
      ...sound.thuds.map((time) => thud(time, "")),
    ];
    const name = t(thuds.length ? "replay.thuds" : "replay.sound");
    return lane(".sound", name, wave(sound, scene.start, span), thuds);
  }

  function scale() {
    const step =
      TICKS_MS.find((each) => ms(end - start) / each <= Math.min(innerWidth / TICK_APART_PX, 8)) ??
      TICKS_MS.at(-1);
    const ticks = [];
    for (
      let tick = Math.ceil(ms(start - zero) / step) * step;
      tick <= ms(end - zero);
      tick += step
    ) {
      const text = isRace
        ? `${tick + 0}\u00a0ms`
        : `${number(tick / 1000 + 0, step < 1000 ? 1 : 0)}\u00a0s`;
      if (Math.abs(share(zero + tick / 1000) - 0.5) < 0.46)
        ticks.push(at(zero + tick / 1000, h("span", {}, text)));
    }
    return lane(".scale", "", ticks);
  }

  const events = isRace ? [] : scene.events.filter((event) => inside(event.t) && eventWords(event));
  const card = isRace && cardOf(scene, hands);
  const isHeard = (event) => ["word", "noise"].includes(event.type);
  const frames = (scene.films[0]?.times ?? []).filter(inside);
  const lines = isRace && frames.length <= MOST_FRAME_LINES ? frames : [];
  const playhead = h(".playhead");
  const ground = h(
    ".ground",
    {},
    lines.map((time) => at(time, h(".frame-line"))),
    playhead,
  );
  const element = h(
    ".timeline",
    {
      onclick({ target, clientX }) {
        const { left, width } = ground.getBoundingClientRect();
        if (!target.closest("button") && clientX >= left)
          goTo(start + ((clientX - left) / width) * (end - start));
      },
    },
    ground,
    card && cardLane(card),
    hands.map(handLane),
    isRace && scene.race.missing.map(missingLane),
    eventLane(
      t("replay.seen"),
      events.filter((event) => !isHeard(event)),
    ),
    eventLane(t("replay.heard"), events.filter(isHeard)),
    scene.sound && soundLane(scene.sound),
    scale(),
  );
  element.show = (time) => {
    playhead.hidden = !inside(time);
    at(time, playhead);
  };
  const keys = [
    isRace && (lines.length ? "replay.key.frames" : "replay.key"),
    hands.some((hand) => !hand.counts) && "replay.key.uncounted",
  ];
  element.key = keys
    .filter(Boolean)
    .map((key) => t(key))
    .join(" ");
  return element;
}
