// The home page: the games, the recordings, a phone's video and the demo.

import { button, h, part } from "../dom.js";
import { eveningSection } from "../evening/section.js";
import { GAMES } from "../games.js";
import { ask } from "../link.js";
import { openPhoneDialog } from "../pairing/dialog.js";
import { openRecordings, openVideo, resumeOffer } from "../recordings.js";
import { t } from "../words.js";

// Opening a game's devices takes a moment, in which a second tap must do nothing.
function leadsOn(action, fields) {
  return async ({ currentTarget }) => {
    const home = currentTarget.closest(".home");
    home.inert = true;
    await ask(action, fields);
    home.inert = false;
  };
}

function gameDoor([key, { name, picture, about }]) {
  const label = [
    picture && h("img", { src: picture, alt: "" }),
    h("b", {}, name),
    about && h("span.small", {}, t(about)),
  ];
  return button(label, leadsOn("open_game", { game: key }), ".door.game");
}

function smallDoor(name, onclick, title = `home.${name}`) {
  const about = h("span.small", {}, t(`home.${name}.about`));
  return button([h("b", {}, t(title)), about], onclick, ".door");
}

function mishapNotice(mishap) {
  if (!mishap) return null;
  const details = h("details.small", {}, h("summary", {}, t("details")), mishap);
  return h(".problem", { role: "alert" }, t("home.mishap"), details);
}

function homeScreen() {
  const games = Object.entries(GAMES).filter(([, game]) => game.screens);
  const others = [
    smallDoor("phone", openPhoneDialog, "pairing.title"),
    smallDoor("demo", leadsOn("demo")),
    smallDoor("recordings", openRecordings),
    smallDoor("video", openVideo),
  ];
  const [offer, notice] = [part("", resumeOffer), part("", mishapNotice)];
  const evening = eveningSection();
  const element = h(
    ".home",
    {},
    notice,
    h("h2", {}, t("home.question")),
    h(".doors", {}, games.map(gameDoor)),
    h(".doors", {}, others),
    offer,
    evening,
  );
  return {
    element,
    show({ recordings, mishap, ...rest }) {
      evening.show(rest);
      notice.show(mishap);
      const latest = recordings.find(({ is_check }) => !is_check);
      offer.show(latest?.can_resume ? latest : null);
    },
  };
}

const saying = (key) => ({ element: h("p.waiting", {}, t(key)), show() {} });
const quitScreen = () => saying("quit.done");
const modelsScreen = () => saying("models.awaited");

function guestScreen() {
  const evening = eveningSection();
  return { element: h(".home", {}, saying("home.waiting").element, evening), show: evening.show };
}

// Returns nothing while the screen is the game's to choose.
export function frontScreenFor({ plays, is_host, is_quitting, awaits_models }) {
  if (is_quitting) return quitScreen;
  if (awaits_models) return modelsScreen;
  return plays ? null : is_host ? homeScreen : guestScreen;
}
