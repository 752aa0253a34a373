// Says the referee's sentences aloud. The referee hands each to one page, and does not listen
// from then until that page says that it has ended, or its time has run out.

import { view, watch } from "../link.js";
import { knows, language, t } from "../words.js";
import { localVoice } from "./voices.js";

const STARTS_WITHIN_MS = 1500;
const GIVES_WAY_MS = 150;
// Some speech engines would obey these in a name.
const MARKUP = /[<>[\]&]/g;

let offered; // It is undefined until the first view, whose sentence is older than this page.
let saying;
let [isReady, hasFailed, isOffering] = [false, false, false];

async function tell(step, id) {
  const request = { method: "POST", body: JSON.stringify({ step, id }), keepalive: true };
  try {
    return await (await fetch("api/voice", request)).json();
  } catch {
    return {};
  }
}

function inWords({ key, values }) {
  const either = new Intl.ListFormat(language, { type: "disjunction" });
  const blanks = Object.entries(values).map(([name, value]) => [
    name,
    Array.isArray(value) ? either.format(value) : value,
  ]);
  return t(`say.${key}`, Object.fromEntries(blanks)).replaceAll(MARKUP, " ");
}

// A browser may refuse to speak until its page has been touched.
const isLikelyToSpeak = () => !hasFailed && navigator.userActivation?.hasBeenActive !== false;

async function take(id) {
  if (!isLikelyToSpeak()) await new Promise((resolve) => setTimeout(resolve, GIVES_WAY_MS));
  const askedAt = performance.now();
  const { phrases, seconds } = await tell("begin", id);
  if (!phrases) return;
  const [voice, lateMs] = [localVoice(), performance.now() - askedAt];
  if (id !== offered || !voice || lateMs > STARTS_WITHIN_MS) await tell("end", id);
  else speak(id, phrases.map(inWords).join(" "), voice, 1000 * seconds - lateMs);
}

function speak(id, text, voice, allowedMs) {
  const own = { id, timers: [STARTS_WITHIN_MS, allowedMs].map((ms) => setTimeout(fail, ms)) };
  const ifCurrent = (deed) => () => saying === own && deed();
  saying = own;
  try {
    // Chromium sends no events for an utterance that nothing refers to.
    own.utterance = Object.assign(new SpeechSynthesisUtterance(text), {
      voice,
      lang: voice.lang,
      onstart: ifCurrent(noteSound),
      onend: ifCurrent(end),
      onerror: ifCurrent(fail),
    });
    speechSynthesis.speak(own.utterance);
  } catch {
    fail();
  }
}

function noteSound() {
  clearTimeout(saying.timers[0]);
  hasFailed = false;
  saying.told = tell("sound", saying.id);
}

async function end() {
  const { id, timers, told } = saying;
  saying = undefined;
  timers.forEach(clearTimeout);
  await told;
  await tell("end", id);
}

function stop() {
  if (!saying) return;
  void end();
  speechSynthesis.cancel();
}

function fail() {
  hasFailed = true;
  stop();
  follow();
}

// The referee holds its tones back only for a page that is ready.
async function offerVoice() {
  const wasReady = isReady;
  isReady = Boolean(localVoice()) && isLikelyToSpeak();
  if (wasReady && !isReady) await tell("gone");
  if (!isReady || view.speech.has_voice || isOffering) return;
  isOffering = true;
  await tell("ready");
  isOffering = false;
}

// Only this computer's view has `speech`.
function follow() {
  if (!view || !knows("say.test")) return;
  const [before, id] = [offered, view.speech?.id ?? null];
  offered = id;
  if (id !== before) stop();
  if (!view.speech) return;
  if (id && id !== before && before !== undefined && localVoice()) void take(id);
  void offerVoice();
}

// The page takes its language from the same view, and must do so first.
watch(() => queueMicrotask(follow));
window.speechSynthesis?.addEventListener?.("voiceschanged", follow);
addEventListener("click", follow);
addEventListener("pagehide", () => {
  stop();
  if (isReady) void tell("gone");
});
