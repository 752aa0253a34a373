// What this screen is for. A phone is a scoreboard until someone says otherwise.

import { button, h, select } from "../dom.js";
import { actAs, view } from "../link.js";
import { t } from "../words.js";

const ROLES = ["holder", "speaker", "opponents", "scoreboard"];
const KEY = "taboo-role";
const LISTENS_KEY = "taboo-is-speakers-microphone";

// Each tab keeps its own role. The host's is also kept for the next evening.
export function takeUpRole(isHost) {
  const usual = isHost ? (localStorage.getItem(KEY) ?? "holder") : "scoreboard";
  if (!sessionStorage.getItem(KEY)) sessionStorage.setItem(KEY, usual);
  followTheMicrophone(Boolean(view.phone?.uses.includes("speaker")));
  actAs(sessionStorage.getItem(KEY));
}

// The speaker's microphone shows the speaker's card, and stops doing so when it is relieved.
function followTheMicrophone(listens) {
  if (String(listens) === (sessionStorage.getItem(LISTENS_KEY) ?? "false")) return;
  sessionStorage.setItem(LISTENS_KEY, listens);
  sessionStorage.setItem(KEY, listens ? "speaker" : "scoreboard");
}

function choose(role) {
  [sessionStorage, localStorage].forEach((storage) => storage.setItem(KEY, role));
  actAs(role);
  document.activeElement?.blur(); // or the game's keys would go to the list
}

export function roleChoice(role) {
  const options = ROLES.map((each) => [each, t(`role.${each}`)]);
  return select(t("role"), options, role, choose);
}

export function roleButtons(role) {
  const choice = (each) =>
    button(t(`role.${each}`), () => choose(each), "", { "aria-pressed": each === role });
  return [
    h("h2", {}, t("role")),
    h(".choices", {}, ROLES.map(choice)),
    h("p.small", {}, t(`role.${role}.how`)),
  ];
}
