// Keeps the phone's screen on. The browser lets go of that whenever the page is hidden.

let lock;
let isAsking = false;

export const isKeptAwake = () => lock?.released === false;

// Safari may grant it only in a tap, and no browser does while the battery is being saved.
export async function keepAwake() {
  if (isKeptAwake() || isAsking || document.hidden) return;
  isAsking = true;
  lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  isAsking = false;
}
