// Nobody sits at the demo's table, so the page shows its film beside the calls.

import { h } from "../dom.js";
import { preview } from "../map.js";

export function demoFilm({ is_demo, is_host, game }) {
  const isPlaying = is_demo && is_host && game && !game.is_over && game.winner === null;
  return isPlaying ? [h(".demo-film", {}, preview(0))] : [];
}
