// Plays a call's frames: slowly, a frame at a time, or with the sound. Every camera keeps in step.

import { button, h, keyed, select } from "../dom.js";
import { number, t } from "../words.js";
import { film, nearest, placeOf } from "./film.js";
import { monitor } from "./monitor.js";

const SPEEDS = [0.05, 0.1, 0.25, 0.5, 1];
const LEAP_FRAMES = 10;
const choice = { speed: 0.25, isZoomed: true, hasMarks: true }; // kept from call to call

export function clock(seconds, digits = 0) {
  const [minutes, rest] = [Math.floor(seconds / 60), seconds % 60];
  const text = digits ? number(rest, digits) : String(Math.floor(rest));
  return `${minutes}:${rest < 10 ? "0" : ""}${text}`;
}

// `moved` is told the time that shows. `hush` wraps the playing of sound, which a live game would hear.
export function projector({ api, scene, hands, signal, moved, hush }) {
  const films = scene.films.map((each) => film(api, each, signal, () => draw()));
  const monitors = films.map((each) => monitor(each, each.camera ? null : scene.pile, hands));
  const [lead] = films;
  const named = lead && placeOf(scene.moment, lead.times);
  const canZoom = Boolean(scene.pile) && lead?.camera === 0;
  let time = lead ? lead.times[named] : scene.moment;
  let stop = null;
  // A hand that lay still did so away from the pile.
  const shows = { ...choice, isZoomed: choice.isZoomed && !scene.race?.needs_whole_picture };

  const place = () => nearest(time, lead.times);
  const readout = h("output.readout");
  const slider = h("input.grow", {
    type: "range",
    max: lead ? lead.times.length - 1 : 0,
    "aria-label": t("replay.frame"),
    oninput: () => goTo(lead.times[slider.valueAsNumber]),
  });
  const playButton = button("", playOrStop, ".main.wide");
  const toggle = (key, label, sign) => {
    const element = button(keyed(t(label), sign), () => {
      element.ariaPressed = choice[key] = shows[key] = !shows[key];
      draw();
    });
    element.ariaPressed = shows[key];
    return element;
  };
  const zoom = canZoom && toggle("isZoomed", "replay.zoom", "Z");
  const marks = canZoom && hands.length > 0 && toggle("hasMarks", "replay.marks", "M");

  function draw() {
    const shown = lead ? lead.times[place()] : time;
    monitors.forEach((each, camera) =>
      each.show(nearest(shown, films[camera].times), shows.isZoomed, shows.hasMarks),
    );
    if (lead) {
      const away = place() - named;
      const count = away
        ? t(`replay.frames.${away < 0 ? "before" : "after"}`, { n: Math.abs(away) })
        : t("replay.named");
      slider.value = place();
      readout.replaceChildren(h("b", {}, clock(shown, 3)), ` ${count}`);
      readout.classList.toggle("named", !away);
    }
    moved(shown);
  }

  function halt() {
    stop?.();
    stop = null;
    playButton.replaceChildren(...keyed(t("replay.play"), t("replay.space")));
  }

  function goTo(next) {
    halt();
    time = lead ? lead.times[placeOf(next, lead.times)] : next;
    draw();
  }

  function step(frames) {
    if (lead) goTo(lead.times[Math.min(Math.max(place() + frames, 0), lead.times.length - 1)]);
  }

  // `advance` gives the next time. At the end, the call's own frame comes back.
  function run(advance, ended = () => {}) {
    let before = performance.now();
    let ticket = requestAnimationFrame(function tick(now) {
      time = advance(Math.max(now - before, 0) / 1000);
      before = now;
      if (time >= scene.end) return goTo(scene.moment);
      draw();
      ticket = requestAnimationFrame(tick);
    });
    stop = () => (cancelAnimationFrame(ticket), ended());
    playButton.replaceChildren(...keyed(t("replay.stop"), t("replay.space")));
  }

  function playOrStop() {
    if (stop || !lead) return halt();
    if ([named, lead.times.length - 1].includes(place())) time = lead.times[0];
    run((seconds) => time + (lead.blobs[place()] === undefined ? 0 : seconds * choice.speed));
  }

  function hear() {
    halt();
    const sound = new Audio(api.address("sound.wav", { start: scene.start, end: scene.end }));
    let isOver = false;
    const ended = new Promise((resolve) =>
      run(
        () => (isOver || sound.ended ? scene.end : scene.start + sound.currentTime),
        () => ((isOver = true), sound.pause(), resolve()),
      ),
    );
    hush(() => (isOver || sound.play().catch(() => (isOver = true)), ended));
  }

  const speed = select(
    t("replay.speed"),
    SPEEDS.map((each) => [each, each < 1 ? t("replay.slower", { n: 1 / each }) : t("replay.real")]),
    choice.speed,
    (value) => (choice.speed = Number(value)),
  );
  function changeSpeed(by) {
    speed.value = choice.speed = SPEEDS[SPEEDS.indexOf(choice.speed) + by] ?? choice.speed;
  }
  const stepper = (sign, frames, label) =>
    button(sign, () => step(frames), "", { "aria-label": t(label), title: t(label) });
  const hearButton = scene.sound && button(keyed(t("replay.hear"), "H"), hear);
  const controls = lead
    ? [
        h(
          ".row.scrubber",
          {},
          stepper("←", -1, "replay.back"),
          slider,
          stepper("→", 1, "replay.on"),
          readout,
        ),
        h(".controls", {}, playButton, speed, hearButton, zoom, marks),
      ]
    : h(".controls", {}, hearButton, h("p.small", {}, t("replay.no_picture")));
  signal.addEventListener("abort", halt);
  goTo(time);

  return {
    element: h(".projector", {}, lead && h(".monitors", {}, monitors), controls),
    goTo,
    // What is wanted `meanwhile` waits only for the call's own frame.
    async load(meanwhile) {
      const own = (each) => nearest(lead.times[named], each.times);
      await Promise.all(films.map((each) => each.fetchOne(own(each))));
      const rest = (each) => each.fetchNear(own(each)).then(() => each.fetchRest(own(each)));
      await Promise.all([meanwhile(), ...films.map(rest)]);
    },
    keys: {
      arrowleft: ({ shiftKey }) => step(shiftKey ? -LEAP_FRAMES : -1),
      arrowright: ({ shiftKey }) => step(shiftKey ? LEAP_FRAMES : 1),
      home: () => goTo(scene.start),
      end: () => goTo(scene.end),
      c: () => goTo(scene.moment),
      " ": playOrStop,
      "-": () => changeSpeed(-1),
      "+": () => changeSpeed(1),
      ...Object.fromEntries(hands.map((hand, order) => [order + 1, () => goTo(hand.t)])),
      ...(hearButton && { h: hear }),
      ...(zoom && { z: () => zoom.click() }),
      ...(marks && { m: () => marks.click() }),
    },
  };
}
