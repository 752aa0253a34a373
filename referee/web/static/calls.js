// A call in words, and its picture.

import { h } from "./dom.js";
import { deedWords } from "./tacocat/deeds.js";
import { knows, listed, t } from "./words.js";

const milliseconds = (seconds) => Math.max(Math.round(1000 * seconds), 1);

// A headline, and a line that explains it.
export function callWords(call) {
  const name = call.player;
  const deed = () => deedWords(call);
  switch (call.type) {
    case "takes_pile": {
      const headline = call.margin
        ? t("call.margin", { name, ms: milliseconds(call.margin) })
        : name;
      return [headline, t("call.takes", { deed: deed(), cards: t("cards", { n: call.cards }) })];
    }
    case "unsure":
      if (knows(`suggested.${call.reason}`)) {
        return [t("call.perhaps", { name: call.players[0] }), t(`suggested.${call.reason}`)];
      }
      return [t(`unsure.${call.reason}`), listed(call.players)];
    case "suggestion":
      return [t("call.perhaps", { name }), deed()];
    case "wins":
      return [t("wins", { name }), ""];
    case "moved": {
      const [giver, taker] = [call.giver, call.taker].map((each) => each ?? t("call.the_pile"));
      return [`${giver} → ${taker}`, t("call.moved", { cards: t("cards", { n: call.cards }) })];
    }
    case "redeal":
      return [t("call.redeal"), t("cards", { n: call.cards })];
    default:
      return [t("call.cancelled"), ""];
  }
}

export function callPicture(call, game, isHost) {
  if (!call.picture || !isHost) return null;
  const onerror = ({ target }) => target.remove();
  return h("img.moment", {
    src: `api/call/${call.number}.jpg?game=${game}`,
    alt: t("moment"),
    onerror,
  });
}
