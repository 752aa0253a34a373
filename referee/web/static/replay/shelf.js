// The one list of recordings, with the room that they take and a place to add a video.

import { h } from "../dom.js";
import { view } from "../link.js";
import { isSure } from "../parts/asking.js";
import { number, t } from "../words.js";
import { attempt, exchange } from "./api.js";
import { floatingProblem } from "./cover.js";
import { following } from "./following.js";
import { videoInlet } from "./inlet.js";
import { shelfRow } from "./shelf_row.js";

const GIGABYTE = 1e9;
const REFRESH_MS = 2000;
const MOST_GB = 10_000;

export const overview = () => exchange("api/recordings");

function roomPart(act) {
  let used = 0;
  async function setQuota() {
    const size = Math.min(Math.round(quota.valueAsNumber), MOST_GB);
    const isAgreed = size >= 1 && (size >= used || (await isSure(t("quota.sure"))));
    const isSet = isAgreed && (await act("settings", { quota_gb: size }));
    quota.value = isSet ? size : (view.settings.quota_gb ?? "");
  }
  const quota = h("input.cards", { type: "number", min: 1, max: MOST_GB, onchange: setQuota });
  const [meter, usage] = [h("meter", { "aria-hidden": true }), h("p.small")];
  const element = h(".stack", {}, h("label.row", {}, t("quota"), quota, meter), usage);
  element.show = ({ used_bytes: bytes, folder }) => {
    const most = view.settings.quota_gb;
    used = bytes / GIGABYTE;
    if (document.activeElement !== quota) quota.value = most ?? "";
    meter.value = most ? used / most : 0;
    usage.textContent = t("quota.how", { used: number(used, 1), folder });
  };
  element.isFull = () => used > (view.settings.quota_gb ?? Infinity);
  return element;
}

// `top` holds the title and the way out.
export function shelfScreen(first, top) {
  const problem = floatingProblem();
  let looks = 0;
  async function look() {
    const own = ++looks;
    const next = await overview();
    if (own === looks) show(next);
  }
  async function act(action, fields) {
    const answer = await attempt(problem, () => exchange("api/act", { do: action, ...fields }));
    await look().catch(() => {});
    return Boolean(answer);
  }
  const [inlet, room] = [videoInlet(problem), roomPart(act)];
  const [list, none] = [h(""), h("p", {}, t("recordings.none"))];
  let rows = new Map();

  function show(next) {
    const rowOf = (name) => rows.get(name) ?? shelfRow(name, { act, isFull: room.isFull, problem });
    rows = new Map(next.recordings.map(({ name }) => [name, rowOf(name)]));
    for (const game of next.recordings) rows.get(game.name).show(game);
    const wanted = [...rows.values()];
    const isAsListed = wanted.every((row, at) => row === list.children[at]);
    if (!isAsListed || wanted.length < list.children.length) list.replaceChildren(...wanted);
    none.hidden = wanted.length > 0;
    room.show(next);
    inlet.show(next.video);
  }

  show(first);
  return {
    element: h(".shelf", {}, top, inlet, room, list, none, problem),
    close: following(REFRESH_MS, look, problem),
  };
}

// This is the list's place for a video by itself, with how to film one.
export function newVideoScreen(first, top) {
  const problem = floatingProblem();
  const inlet = videoInlet(problem);
  inlet.show(first.video);
  return {
    element: h(".shelf", {}, top, h("p", {}, t("video.how")), inlet, problem),
    close: following(REFRESH_MS, async () => inlet.show((await overview()).video), problem),
  };
}
