// A video that someone only filmed: marking its table, and waiting for its calls.

import { button, h, part, select } from "../dom.js";
import { seatNotices, tableMap } from "../map.js";
import { chantChoice } from "../parts/choices.js";
import { nameList } from "../parts/names.js";
import { t } from "../words.js";
import { attempt, exchange, replayRefusal } from "./api.js";
import { floatingProblem } from "./cover.js";
import { following } from "./following.js";
import { SHELF, VIDEO, go, goInstead } from "./places.js";
import { clock } from "./projector.js";

const PROGRESS_MS = 500;
const RATES = [1, 2, 4, 8];
const NAMED_BREAKS = 5;

// Opens the marks of a video that has been judged.
export async function correctMarks(recording, problem) {
  const address = `api/video/correct?${new URLSearchParams({ recording })}`;
  if (await attempt(problem, () => exchange(address, {}))) go(VIDEO);
}

// `top` holds the video's name and the way out.
export function intakeScreen(first, top) {
  let [video, isClosed, waiting, namings] = [first, false, 0, 0];
  let lastRequest = Promise.resolve();
  const problem = floatingProblem();
  // One after another, so that the start cannot overtake the last letter of a name.
  function ask(what, fields = {}) {
    waiting++;
    return (lastRequest = lastRequest.then(async () => {
      const next = await attempt(problem, () => exchange(`api/video/${what}`, fields));
      video = next ?? video;
      if (!--waiting) show(video);
      return next;
    }));
  }
  async function look() {
    const before = lastRequest;
    if (waiting) return;
    const next = await exchange("api/video/state");
    if (isClosed || before !== lastRequest) return;
    if (next?.number !== first.number) goInstead(SHELF); // Another tab has put it away.
    else show(next);
  }
  const judged = () => goInstead({ recording: video.recording });

  const picture = h("img.preview", {
    alt: t("preview"),
    draggable: false,
    onload: () => show(video),
  });
  const showAt = (seconds) =>
    (picture.src = `api/video/frame.jpg?t=${seconds}&video=${first.number}`);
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
      ...(removed >= 0 && {
        seats: video.seats.toSpliced(removed, 1),
        chests: video.chests.map((chests) => chests.toSpliced(removed, 1)),
      }),
    });
  const names = nameList(() => video.names, rename);
  const notices = part(".stack", seatNotices);
  const slowNotice = h("p.problem", {}, t("video.looks_slowed"));
  const chant = part("", (editions, edition) =>
    chantChoice({ editions, edition }, (name) => ask("table", { edition: name })),
  );
  const deal = h("input", {
    type: "number",
    min: 1,
    placeholder: t("deal.all"),
    oninput: () => ask("table", { deal: deal.value ? Math.round(deal.valueAsNumber) : null }),
  });
  const dealHint = h("p.small");
  const pace = part("label", (rate) => {
    const rates = [...new Set([...RATES, rate ?? 1])].sort((one, other) => one - other);
    const named = (n) => [n, n === 1 ? t("replay.real") : t("video.slower", { n })];
    const options = [...(rate ? [] : [["", t("video.choose_pace")]]), ...rates.map(named)];
    const choose = (n) => ask(`pace?slow_motion=${n}`);
    return [t("video.pace"), select(t("video.pace"), options, rate ?? "", choose)];
  });
  async function start() {
    const named = typed().map((name, seat) => name.trim() || t("player", { n: seat + 1 }));
    if (await rename(named)) await ask("judge");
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
      h("label", {}, t("video.deal"), deal),
      dealHint,
      chant,
      !video.is_correction && pace,
      video.is_correction && h("p.small", {}, t("video.correct.how")),
      button(t(video.is_correction ? "video.judge_again" : "video.judge"), start, ".main.start"),
      slowNotice,
      notices,
    ),
  );
  const [bar, readTo, pause] = [h("progress"), h("p"), h("p", {}, t("video.waits"))];
  const judging = h(
    ".judging",
    {},
    h("h2", {}, t("video.judging")),
    bar,
    readTo,
    button(t("cancel"), () => ask("stop")),
    pause,
  );

  const breaks = part(".judging", (all) => [
    all.slice(0, NAMED_BREAKS).map(({ sense, since, until }) => {
      const times = { since: clock(since), until: clock(until) };
      return h("p.problem", {}, t(`video.lost_${sense}`, times));
    }),
    all.length > NAMED_BREAKS && h("p.problem", {}, t("video.lost_more")),
    h("p", {}, t("video.nobody_blamed")),
    button(t("video.see_calls"), judged, ".main"),
  ]);

  let shownProblem = "";
  function show(next) {
    video = next;
    if (isClosed) return;
    if (video.stage === "done" && !video.breaks.length) return judged();
    breaks.hidden = video.stage !== "done";
    breaks.show(video.breaks);
    pace.show(video.slow_motion);
    chant.show(video.editions, video.edition);
    [marking.hidden, judging.hidden] = [video.stage !== "marking", video.stage !== "judging"];
    [slowNotice.hidden, pause.hidden] = [!video.looks_slowed, !video.is_waiting];
    const isAsTyped = typed().every((name, seat) => name.trim() === video.names[seat]);
    if (!isAsTyped && !names.contains(document.activeElement)) namings++;
    names.show(video.names.length, namings);
    if (document.activeElement !== deal) deal.value = video.deal ?? "";
    deal.max = Math.floor(video.deck / video.names.length);
    dealHint.textContent = t("video.deal.how", { n: deal.max });
    notices.show(video.names, video.doubt);
    map.show(video, picture.naturalWidth && [picture.naturalWidth, picture.naturalHeight]);
    [bar.max, bar.value] = [video.real_seconds, video.read_to];
    readTo.textContent = `${clock(video.read_to)} / ${clock(video.real_seconds)}`;
    const words = video.problem ? replayRefusal(video.problem, { name: video.name }) : "";
    if (words !== shownProblem) problem.textContent = shownProblem = words;
  }

  if (video.stage !== "done") showAt(slider.value);
  show(video);
  const stopFollowing = following(PROGRESS_MS, look, problem);
  return {
    element: h(".intake", {}, top, marking, judging, breaks, problem),
    close: () => ((isClosed = true), stopFollowing()),
  };
}
