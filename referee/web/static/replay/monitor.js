// Shows one camera's frame. On the table camera it can zoom on the pile, and marks the hands.

import { h } from "../dom.js";
import { t } from "../words.js";

const ROUND_THE_PILE = 1.9; // so many piles high: room for the hands on their way
const WIDTH_PX = 1100;
const STAMP_S = 0.0005;

export function colourOf(place, name) {
  const probe = document.body.appendChild(h(`.player-${place}`));
  const colour = getComputedStyle(probe).getPropertyValue(name);
  probe.remove();
  return colour;
}

function zoomedBox([left, top, right, bottom], { width, height }) {
  const side = ROUND_THE_PILE * Math.max((right - left) * width, (bottom - top) * height);
  const share = Math.min(side / Math.min(width, height), 1);
  const start = (middle) => Math.min(Math.max(middle - share / 2, 0), 1 - share);
  return [start((left + right) / 2), start((top + bottom) / 2), share];
}

// A pointer along the arm, towards the pile. It is filled once that hand has landed.
function markHand(pen, hand, pile, place, hasLanded) {
  const { width, height } = pen.canvas;
  const [[left, top], [right, bottom]] = [place(pile), place(pile.slice(2))];
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const seat = hand.seat && place(hand.seat);
  if (hand.direction === null && !seat) return;
  const angle =
    hand.direction === null
      ? Math.atan2(seat[1] - y, seat[0] - x)
      : (hand.direction * Math.PI) / 180;
  const [radius, unit] = [Math.min(right - left, bottom - top) / 2, Math.max(width, height) / 34];
  const out = (reach) => [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
  pen.font = `700 ${unit}px system-ui, sans-serif`;
  const label = hasLanded ? hand.label : hand.player;
  const half = pen.measureText(label).width / 2 + unit / 2;
  const [farX, farY] = out(Math.max(1.5 * radius, radius + 2.5 * unit));
  const within = (value, margin, most) => Math.min(Math.max(value, margin), most - margin);
  const [tagX, tagY] = [within(farX, half, width), within(farY, unit, height)];
  Object.assign(pen, { globalAlpha: hasLanded ? 1 : 0.6, lineWidth: unit / 5 });
  Object.assign(pen, { strokeStyle: hand.ink, fillStyle: hand.ink });
  pen.setLineDash(hasLanded ? [] : [unit / 3, unit / 3]);
  pen.beginPath();
  pen.moveTo(tagX, tagY);
  pen.lineTo(...out(0.6 * radius));
  pen.stroke();
  pen.beginPath();
  pen.arc(...out(0.6 * radius), unit / 3, 0, 2 * Math.PI);
  if (hasLanded) pen.fill();
  pen.beginPath();
  pen.roundRect(tagX - half, tagY - 0.75 * unit, 2 * half, 1.5 * unit, unit);
  pen.fillStyle = hasLanded ? hand.colour : "#fff";
  pen.fill();
  pen.stroke();
  Object.assign(pen, { fillStyle: "#211d18", textAlign: "center", textBaseline: "middle" });
  pen.fillText(label, tagX, tagY);
}

// `hands` have a `label`, a `colour` and an `ink`. Its `data-t` is the time of the frame that shows.
export function monitor(film, pile, hands) {
  const canvas = h("canvas", {
    role: "img",
    "aria-label": t("camera.numbered", { n: film.camera + 1 }),
  });
  const element = h(".monitor.awaited", { "data-camera": film.camera }, canvas);
  let wanted, drawn, isDrawing;

  function paint(picture, [place, isZoomed, hasMarks]) {
    const [x, y, share] = pile && isZoomed ? zoomedBox(pile, picture) : [0, 0, 1];
    const { width, height } = picture;
    const scale = WIDTH_PX / Math.max(width, height);
    [canvas.width, canvas.height] = [width * scale, height * scale];
    const pen = canvas.getContext("2d");
    const source = [x * width, y * height, share * width, share * height];
    pen.drawImage(picture, ...source, 0, 0, canvas.width, canvas.height);
    const onCanvas = ([across, down]) => [
      ((across - x) / share) * canvas.width,
      ((down - y) / share) * canvas.height,
    ];
    const hasLanded = (hand) => film.times[place] >= hand.t - STAMP_S;
    for (const name of pile && hasMarks ? new Set(hands.map((hand) => hand.player)) : []) {
      const own = hands.filter((hand) => hand.player === name);
      const hand = own.findLast(hasLanded) ?? own[0];
      markHand(pen, hand, pile, onCanvas, hasLanded(hand));
    }
    element.style.setProperty("--shape", width / height);
    element.dataset.t = film.times[place];
  }

  // Decoding takes a moment, and only the latest wish is worth it.
  async function draw() {
    if (isDrawing) return;
    isDrawing = true;
    while (String(wanted) !== drawn && film.blobs[wanted[0]]) {
      const wish = wanted;
      const picture = await createImageBitmap(film.blobs[wish[0]]);
      paint(picture, wish);
      picture.close();
      drawn = String(wish);
    }
    element.classList.toggle("awaited", String(wanted) !== drawn);
    isDrawing = false;
  }

  element.show = (...wish) => {
    wanted = wish;
    draw();
  };
  return element;
}
