// Chooses the voice. Some of a browser's voices are services that would be sent the players' names.

import { language } from "../words.js";

const REGIONS = { pt: "pt-br" };
// macOS lists joke voices first, and eSpeak has a hundred variants of each of its own.
const PLAIN_NAMES = /^(Samantha|Daniel|Karen|Luciana|Joana|Linh)\b/;
const VARIANT = /\+/;

const tagOf = (voice) => voice.lang.toLowerCase().replace("_", "-");

function merit(voice) {
  const usual = navigator.languages.map((tag) => tag.toLowerCase());
  const signs = [
    !VARIANT.test(voice.name),
    tagOf(voice) === REGIONS[language],
    voice.default,
    PLAIN_NAMES.test(voice.name),
    usual.includes(tagOf(voice)),
  ];
  return signs.reduce((sum, holds) => 2 * sum + (holds ? 1 : 0), 0);
}

let chosen = {};
window.speechSynthesis?.addEventListener?.("voiceschanged", () => (chosen = {}));

// Returns a voice on this computer for the page's language, if there is one.
// On Linux the list has thousands, so it is not read again for each view.
export function localVoice() {
  if (!chosen.voice || chosen.language !== language) {
    const own = (window.speechSynthesis?.getVoices() ?? []).filter(
      (voice) => voice.localService === true && tagOf(voice).split("-")[0] === language,
    );
    chosen = { language, voice: own.toSorted((a, b) => merit(b) - merit(a))[0] };
  }
  return chosen.voice;
}
