// The place to hand over a video, and beneath it the one that is being marked or judged.

import { button, h, part } from "../dom.js";
import { t } from "../words.js";
import { attempt, exchange, request } from "./api.js";
import { VIDEO, go } from "./places.js";

function dropZone(problem) {
  const hint = h("b", {}, t("video.drop"));
  async function take(file) {
    if (!file || input.disabled) return;
    [hint.textContent, input.disabled] = [t("video.copying", { name: file.name }), true];
    const address = `api/video?${new URLSearchParams({ name: file.name })}`;
    const sent = () => request(address, { method: "POST", body: file }, { name: file.name });
    // Someone who has left meanwhile may be in the middle of a game.
    if ((await attempt(problem, sent)) && zone.isConnected) go(VIDEO);
    [hint.textContent, input.disabled, input.value] = [t("video.drop"), false, ""];
  }
  // The browser's own button is out of sight, since it speaks the browser's language.
  const input = h("input", {
    type: "file",
    accept: "video/*,.mkv",
    onchange: () => take(input.files[0]),
  });
  const hover = (isOver) => zone.classList.toggle("hovered", isOver);
  const events = {
    ondragover: () => hover(true),
    ondragleave: () => hover(false),
    ondrop({ dataTransfer }) {
      hover(false);
      take(dataTransfer.files[0]);
    },
  };
  const zone = h("label.drop", events, hint, h("p.small", {}, t("video.private")), input);
  return zone;
}

// Returns what there is to tell of a video, if anything.
function newsOf(video) {
  if (!video) return null;
  if (video.stage === "judging") return video.is_waiting ? "waiting" : "judging";
  if (video.stage === "done") return video.breaks.length ? "breaks" : null;
  if (video.problem) return "failed";
  return video.is_correction ? null : "marking";
}

export function videoInlet(problem) {
  const drop = () =>
    attempt(problem, async () => element.show(await exchange("api/video/drop", {})));
  const pending = part("", (name, news) => {
    const isBusy = ["waiting", "judging"].includes(news);
    const lines = [h("b", {}, name), h("p.small.one-line", {}, t(`video.is.${news}`))];
    const buttons = [
      button(t("video.open"), () => go(VIDEO), ".main"),
      button(t("video.put_away"), drop, "", { disabled: isBusy }),
    ];
    return news && h(".row.entry", {}, h(".grow", {}, lines), h(".choices", {}, buttons));
  });
  const element = h("", {}, dropZone(problem), pending);
  element.show = (video) => pending.show(video?.name, newsOf(video));
  return element;
}
