// Runs before the page. It notes what the page asks of the phone, and does what only a phone can.

const handset = (window.handset = {
  asked: [],
  tracks: [],
  heads: [],
  refusals: {},
  isLocked: false,
  isOffline: false,
  sleptMs: 0,
});

const getUserMedia = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wish) => {
  handset.asked.push(wish);
  await handset.question;
  const refusal = (wish.video && handset.refusals.camera) || (wish.audio && handset.refusals.microphone);
  if (refusal) throw new DOMException("", refusal);
  const stream = await getUserMedia(wish);
  handset.tracks.push(...stream.getTracks());
  return stream;
};
handset.holdQuestion = () => (handset.question = new Promise((done) => (handset.allow = done)));
navigator.permissions.query = async ({ name }) => ({
  state: handset.refusals[name] === "NotAllowedError" ? "denied" : "granted",
});
handset.live = () => handset.tracks.filter((each) => each.readyState === "live").map((each) => each.kind);

// A lost network gives no error: a request just never ends.
const fetch = window.fetch;
window.fetch = (url, options) => {
  if (!String(url).endsWith("phone/send")) return fetch(url, options);
  const { body, signal } = options;
  const end = 4 + new DataView(body.buffer).getUint32(0);
  handset.heads.push(JSON.parse(new TextDecoder().decode(body.subarray(4, end))));
  if (!handset.isOffline) return fetch(url, options);
  return new Promise((_, fail) => signal.addEventListener("abort", fail));
};
handset.items = () => handset.heads.flatMap((head) => head.items);

// The page's clock misses the time that the phone slept.
const now = performance.now.bind(performance);
let lockedAt;
performance.now = () => now() - handset.sleptMs;
Object.defineProperty(document, "hidden", { get: () => handset.isLocked });
handset.lock = (isLocked) => {
  if (isLocked) lockedAt = now();
  else handset.sleptMs += now() - lockedAt;
  handset.isLocked = isLocked;
  document.dispatchEvent(new Event("visibilitychange"));
};
