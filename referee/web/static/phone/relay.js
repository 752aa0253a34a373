// Hands blocks of sound from another thread to the page, which answers each message.
//
// The page gets all that has gathered at once. One block a turn would leave a busy page behind
// for good.

const MOST_WAITING = 80; // A block lasts about 10 ms.

export function relayTo(port) {
  const waiting = [];
  let isAwaited = true;
  port.addEventListener("message", () => (isAwaited = true));
  port.start();
  return (block) => {
    if (waiting.push(block) > MOST_WAITING) waiting.shift();
    if (!isAwaited) return;
    isAwaited = false;
    port.postMessage(waiting.splice(0));
  };
}

export function takeRelayed(port, take, signal) {
  const takeAll = ({ data }) => {
    port.postMessage(null);
    data.forEach(take);
  };
  port.addEventListener("message", takeAll, { signal });
  port.start();
}
