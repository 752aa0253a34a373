// Keeps a screen up to date with what another tab, a command or the game has changed.

import { errorWords } from "./api.js";

// Calls `look` again and again, and shows in `problem` why it fails for as long as it does.
// Returns the function that stops it.
export function following(everyMs, look, problem) {
  let timer, failure;
  let isStopped = false;
  async function again() {
    try {
      await look();
      if (problem.textContent === failure) problem.textContent = "";
      failure = undefined;
    } catch (error) {
      problem.textContent = failure = errorWords(error);
    }
    if (!isStopped) timer = setTimeout(again, everyMs);
  }
  timer = setTimeout(again);
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
