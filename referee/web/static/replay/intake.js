// A video that someone only filmed: handing it over, marking its table, and waiting for its calls.

import { button, h, part, select } from "../dom.js";
import { seatNotices, tableMap } from "../map.js";
import { chantChoice } from "../parts/choices.js";
import { nameList } from "../parts/names.js";
import { t } from "../words.js";
import { attempt, exchange, request } from "./api.js";
import { clock } from "./projector.js";

const PROGRESS_MS = 400;
const RATES = [1, 2, 4, 8];
const NAMED_BREAKS = 5;

export function dropZone(problem, taken) {
  const hint = h("b", {}, t("video.drop"));
  async function take(file) {
    if (!file) return;
    hint.textContent = t("video.copying", { name: file.name });
    const address = `api/video?${new URLSearchParams({ name: file.name })}`;
    if (await attempt(problem, () => request(address, { method: "POST", body: file }))) taken();
    hint.textContent = t("video.drop");
    input.value = "";
  }
  const input = h("input", {
    type: "file",
    accept: "video/*,.mkv",
    onchange: () => take(input.files[0]),
  });
  const hover = (isOver) => zone.classList.toggle("hovered", isOver);
  const events = {
    ondragover: () => hover(true),
    ondragleave: () => hover(false),
    ondrop: ({ dataTransfer }) => (hover(false), take(dataTransfer.files[0])),
  };
  const zone = h("label.drop", events, hint, h("p.small", {}, t("video.private")), input);
  return zone;
}

// `judged` gets the name of the recording.
export function intakeScreen(first, leave, judged) {
  let [video, timer, isClosed] = [first];
  let lastRequest = Promise.resolve();
  const problem = h("p.problem", { role: "alert" });
  // One after another, so that the start cannot overtake the last letter of a name.
  const ask = (what, fields = {}) =>
    (lastRequest = lastRequest.then(() =>
      attempt(problem, async () => show(await exchange(`api/video/${what}`, fields))),
    ));

  const picture = h("img.preview", {
    alt: t("preview"),
    draggable: false,
    onload: () => show(video),
  });
  const showAt = (seconds) => (picture.src = `api/video/frame.jpg?t=${seconds}`);
  const map = tableMap((change) => ask("table", change), 0, picture);
  const slider = h("input.grow", {
    type: "range",
    max: video.seconds,
    step: "any",
    value: video.seconds / 2,
    "aria-label": t("video.other_frame"),
    onchange: () => showAt(slider.value),
  });

  const typed = () => [...names.querySelectorAll("input")].map((input) => input.value);
  const rename = (next, removed) =>
    ask("table", {
      names: next,
      ...(removed >= 0 && { seats: video.seats.toSpliced(removed, 1) }),
    });
  const names = nameList(() => video.names, rename);
  const notices = part(".stack", seatNotices);
  const slowNotice = video.looks_slowed && h("p.problem", {}, t("video.looks_slowed"));
  const pace = part("label", (rate) => {
    const rates = [...new Set([...RATES, rate ?? 1])].sort((one, other) => one - other);
    const named = (n) => [n, n === 1 ? t("replay.real") : t("video.slower", { n })];
    const options = [...(rate ? [] : [["", t("video.choose_pace")]]), ...rates.map(named)];
    const choose = (n) => ask(`pace?slow_motion=${n}`);
    return [t("video.pace"), select(t("video.pace"), options, rate ?? "", choose)];
  });
  async function start() {
    await rename(typed().map((name, seat) => name.trim() || t("player", { n: seat + 1 })));
    await ask("judge");
  }
  const marking = h(
    ".seating",
    {},
    h(".stack", {}, map, h("label.row.small", {}, t("video.other_frame"), slider)),
    h(
      ".stack",
      {},
      h("h2", {}, t("step.players")),
      names,
      h("p", {}, t("video.mark")),
      notices,
      chantChoice(video, (edition) => ask("table", { edition })),
      slowNotice,
      pace,
      button(t("video.judge"), start, ".main.start"),
    ),
  );
  const [bar, readTo] = [h("progress"), h("p")];
  const judging = h(
    ".judging",
    {},
    h("h2", {}, t("video.judging")),
    bar,
    readTo,
    button(t("cancel"), () => ask("stop")),
  );

  const breaks = part(".judging", (all) => [
    all.slice(0, NAMED_BREAKS).map(({ sense, since, until }) => {
      const times = { since: clock(since), until: clock(until) };
      return h("p.problem", {}, t(`video.lost_${sense}`, times));
    }),
    all.length > NAMED_BREAKS && h("p.problem", {}, t("video.lost_more")),
    h("p", {}, t("video.nobody_blamed")),
    button(t("video.see_calls"), () => judged(video.recording), ".main"),
  ]);

  function show(next) {
    video = next;
    clearTimeout(timer);
    if (isClosed) return;
    if (video.stage === "done" && !video.breaks.length) return judged(video.recording);
    breaks.hidden = video.stage !== "done";
    breaks.show(video.breaks);
    pace.show(video.slow_motion);
    [marking.hidden, judging.hidden] = [video.stage !== "marking", video.stage !== "judging"];
    names.show(video.names.length);
    notices.show(video.names, video.doubt);
    map.show(video, picture.naturalWidth && [picture.naturalWidth, picture.naturalHeight]);
    [bar.max, bar.value] = [video.real_seconds, video.read_to];
    readTo.textContent = `${clock(video.read_to)} / ${clock(video.real_seconds)}`;
    if (video.problem) problem.textContent = video.problem;
    if (video.stage === "judging") timer = setTimeout(() => ask("state", null), PROGRESS_MS);
  }

  showAt(slider.value);
  show(video);
  return {
    element: h(
      ".intake",
      {},
      h(".row", {}, leave, h("b", {}, video.name)),
      problem,
      marking,
      judging,
      breaks,
    ),
    close: () => (isClosed = true),
  };
}
