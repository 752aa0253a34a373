// A call, its reason and its evidence in words.

import { gameOf } from "../games.js";
import { knows, listed, number, plain, t, translated } from "../words.js";

export function gestureName(gesture) {
  return knows(`gesture.${gesture}`) ? t(`gesture.${gesture}`) : plain(gesture);
}

export function titleOf({ kind, slap }) {
  return translated(`replay.kind.${kind}`, plain(kind), { n: slap });
}

// What the referee said at the time.
export function rulingWords({ game, ruling }) {
  return ruling ? gameOf(game).replay.rulingWords(ruling) : t("replay.unruled");
}

// What the table has made of it, if anything.
export function outcomeWords({ game, called, stands, is_overruled, is_win, has_verdict }) {
  if (called !== null && !is_overruled) return has_verdict && t("replay.agreed");
  if (stands === null && !is_overruled && !has_verdict) return null;
  const whose = is_win ? t("wins", { name: stands }) : gameOf(game).replay.standingWords(stands);
  return t(is_overruled ? "replay.overruled" : "replay.decided", { whose });
}

// The one sentence on why.
export function whyWords(call, { race, events, moment }) {
  if (race && call.kind === "race") {
    const { code, values, sentence } = race.why;
    const gesture = values.gesture
      ? gestureName(values.gesture).toLowerCase()
      : t("replay.gesture");
    const players = listed(values.players ?? []);
    const made = (values.made ?? []).map((each) => gestureName(each).toLowerCase()).join(", ");
    const seconds = number(values.seconds ?? 0, 1);
    const why = translated(`why.${code}`, sentence, { ...values, gesture, players, made, seconds });
    const isFoul = call.ruling?.type === "takes_pile" && code.includes("timed");
    return isFoul ? `${rulingWords(call)}. ${why}` : why;
  }
  const own = events.find((event) => event.type === "word" && Math.abs(event.t - moment) < 0.001);
  const isAboutWord = own && ["wrong_word", "guessed"].includes(call.ruling.reason);
  const card = race?.card?.card ?? events.find((event) => event.target)?.target;
  return [
    `${rulingWords(call)}.`.replace(/([?!])\.$/, "$1"),
    isAboutWord && t("replay.i_heard", own),
    card && t("replay.card_was", { card: plain(card) }),
  ]
    .filter(Boolean)
    .join(" ");
}

export function eventWords(event) {
  const name = event.player ?? t("replay.someone");
  switch (event.type) {
    case "word":
      return `“${event.word}”${event.voice === "other" ? ` (${t("replay.guessers")})` : ""}`;
    case "noise":
      return t("replay.noise");
    case "flip":
      return `${name}: ${event.card ? plain(event.card).toUpperCase() : t("replay.unread")}`;
    case "gesture":
      return `${name}: ${gestureName(event.gesture)}`;
    case "flinch":
    case "peek":
      return `${name} ${t(`deed.${event.type}`)}`;
    default:
      return null;
  }
}
