// While a call is challenged, every screen shows it, and the table decides what becomes of it.

import { button, h, keyed, part } from "../dom.js";
import { ask, view } from "../link.js";
import { cells, noticeBox } from "../parts/steady.js";
import { pauseOf } from "../pausing.js";
import { replayKeys } from "../replay/during.js";
import { t } from "../words.js";
import { againButtons, replay, strip } from "./calls.js";
import { scoreTiles } from "./score.js";
import { timer } from "./turn.js";

// With no `outcome` the card stays as it is, and with null its call is taken back.
const settle = (call, outcome) => ask("settle", { call: call?.number ?? null, outcome });

// Returns the words for letting the call stand, for taking it back, and for the other outcome.
function answerWords({ call, team, outcomes }) {
  if (call.type === "suggestion") {
    return [t(call.is_guess ? "confirm.guessed" : "confirm"), t("dismiss"), t("team_got_it")];
  }
  const opponents = view.game.teams.find(({ name }) => name !== team);
  const other = outcomes[1] === "guessed" ? team : opponents.name;
  return [t("challenge.stands"), t("take_back"), t("challenge.give", { team: other })];
}

function answers(challenge) {
  const { call, outcomes } = challenge;
  const playOn = button(keyed(t("play_on"), "↵"), () => settle(null), ".main");
  if (!call) return cells(playOn, null, null);
  const [stands, back, other] = answerWords(challenge);
  return cells(
    button(keyed(stands, "↵"), () => settle(call, outcomes[0]), ".main"),
    button(keyed(back, "U"), () => settle(call, null)),
    outcomes[1] && button(other, () => settle(call, outcomes[1])),
  );
}

function challengedCall({ call, target }) {
  if (!call) return strip({ type: "cancelled" });
  return [
    target && h("p.card-was", {}, t("challenge.card", { target })),
    strip({ ...call, note: null }),
  ];
}

function clockWords({ game }) {
  if (!game.turn) return t("challenge.decide");
  if (game.is_replaying) return t("replaying");
  return t(pauseOf(view) ? "challenge.paused" : "challenge.clock");
}

export function challengeScreen() {
  const [called, choices] = [part(".stack", challengedCall), part(".cells.settling", answers)];
  const [clock, tiles] = [part("p.hint", String), scoreTiles()];
  const again = part(".cells", (call) => call && cells(...againButtons(call, true)));
  const [time, noticeSlot] = [timer(), noticeBox()];
  const news = h(".bulletin", {}, called, clock, noticeSlot);
  const heading = h(".row", {}, h("p.headline.grow", {}, t("challenge.title")), time);
  called.setAttribute("aria-live", "polite");
  return {
    element: h(".challenged", {}, heading, tiles, news, again, choices),
    noticeSlot,
    isBrief: true,
    keys() {
      const { call, outcomes } = view.game.challenge;
      return {
        enter: () => settle(call, outcomes?.[0]),
        ...replayKeys(call),
        ...(call && { u: () => settle(call, null) }),
        ...(call?.has_sound && { r: () => replay(call) }),
      };
    },
    show({ game }) {
      time.hidden = !game.turn;
      tiles.update(game);
      called.show(game.challenge);
      again.show(game.challenge.call, game.can_replay);
      clock.show(clockWords(view));
      choices.show(game.challenge);
    },
  };
}
