// A camera's live picture, and over it the pile and the seats, which can be dragged.

import { h } from "./dom.js";
import { spread } from "./home/spreading.js";
import { t } from "./words.js";

const FRAME_MS = 100;
const [SPARED, SPARED_MS] = [202, 1000]; // the game needs all of the processor
const SMALLEST_SIDE = 0.04;
const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 0.01;
const PARKED_BELOW = 0.92;
const WAITING_ROWS = [0.76, 0.86];

const within = (value, least, most) => Math.min(Math.max(value, least), most);
const percent = (share) => `${100 * share}%`;

export function preview(camera) {
  const image = h("img.preview", { alt: t("preview"), draggable: false });
  async function refresh() {
    if (!image.isConnected) return;
    const response = document.hidden || (await fetch(`api/camera/${camera}.jpg`).catch(() => null));
    if (response?.status === 200) {
      const earlier = image.src;
      image.src = URL.createObjectURL(await response.blob().catch(() => new Blob()));
      await image.decode().catch(() => {});
      URL.revokeObjectURL(earlier);
    }
    const isSpared = response?.status === SPARED;
    if (!isSpared) image.classList.toggle("blank", response?.status !== 200);
    setTimeout(refresh, isSpared ? SPARED_MS : FRAME_MS);
  }
  setTimeout(refresh);
  return image;
}

// A name with no seat waits in a row under the pile. In a crowd there are two rows.
export function shownAt(seats, seat) {
  const row = seats.length > 4 ? seat % 2 : 1;
  return seats[seat] ?? [(seat + 1) / (seats.length + 1), WAITING_ROWS[row]];
}

// Says in words what is doubtful about the seats, and which are not placed.
export function seatNotices(names, doubt, seats = []) {
  const nameOf = (seat) => names[seat] || t("player", { n: seat + 1 });
  const [name, other] = doubt?.seats.map(nameOf) ?? [];
  const unplaced = seats.flatMap((at, seat) => (at ? [] : nameOf(seat))).join(", ");
  return [
    doubt && h("p.problem", { role: "alert" }, t(`seats.${doubt.trouble}`, { name, other })),
    unplaced && h("p", {}, t("seats.unplaced", { names: unplaced })),
  ].filter(Boolean);
}

// `changed` gets { pile } or { seats }, in fractions of the picture. An unplaced seat is null.
export function tableMap(changed, camera = 0, picture = preview(camera)) {
  const corner = h("span.corner", { tabIndex: 0, "aria-label": t("pile.resize") });
  const box = h(".pile-box", { tabIndex: 0 }, h("span.caption", {}, t("pile")), corner);
  const tags = h("");
  const element = h(".map", {}, picture, !camera && box, tags);
  let table, isDragging;
  let places = [];
  // Shifted by its own place, a tag at the very edge still lies inside the picture.
  const anchor = ([x, y]) => (camera && y <= PARKED_BELOW ? [0.5, 0.5] : [x, y]);

  // Tags that are placed keep their room first. None jumps aside while another is being dragged.
  function placeTags(dragged) {
    const wanted = table.seats.map((_, seat) => shownAt(table.seats, seat));
    const { clientWidth, clientHeight } = element;
    if (dragged !== undefined) return places.with(dragged, wanted[dragged]);
    if (!clientHeight) return wanted;
    const order = [...wanted.keys()].sort((one, other) => !table.seats[one] - !table.seats[other]);
    const sized = order.map((seat) => ({
      at: wanted[seat],
      isPlaced: Boolean(table.seats[seat]),
      width: (tags.children[seat].offsetWidth + 1) / clientWidth,
      height: (tags.children[seat].offsetHeight + 1) / clientHeight,
    }));
    const [width, height] = [corner.offsetWidth / clientWidth, corner.offsetHeight / clientHeight];
    const handle = { left: table.pile[2] - width / 2, top: table.pile[3] - height / 2, width, height };
    const free = spread(sized, anchor, handle);
    return wanted.map((_, seat) => free[order.indexOf(seat)]);
  }

  function draw(dragged) {
    const [left, top, right, bottom] = table.pile;
    const [width, height] = [percent(right - left), percent(bottom - top)];
    Object.assign(box.style, { left: percent(left), top: percent(top), width, height });
    while (tags.children.length > table.seats.length) tags.lastChild.remove();
    table.seats.forEach((at, seat) => {
      const [, y] = shownAt(table.seats, seat);
      const tag = tags.children[seat] ?? tags.appendChild(seatTag(seat));
      tag.classList.toggle("unmarked", camera > 0 && y > PARKED_BELOW);
      tag.classList.toggle("unplaced", !at);
      tag.textContent = table.names[seat] || seat + 1;
    });
    places = placeTags(dragged);
    places.forEach(([x, y], seat) => {
      const translate = anchor([x, y]).map((share) => percent(-share)).join(" ");
      Object.assign(tags.children[seat].style, { left: percent(x), top: percent(y), translate });
    });
  }

  // `moved` gives the change for a shift from where the table stood.
  function movable(handle, moved, seat) {
    const apply = (from, dx, dy) => {
      const change = moved(from, dx, dy);
      table = { ...table, ...change };
      draw(seat);
      return change;
    };
    handle.onpointerdown = (down) => {
      down.stopPropagation();
      handle.setPointerCapture(down.pointerId);
      const [from, { width, height }] = [{ ...table, places }, element.getBoundingClientRect()];
      let change = moved(from, 0, 0);
      isDragging = true;
      handle.onpointermove = ({ clientX, clientY }) => {
        change = apply(from, (clientX - down.clientX) / width, (clientY - down.clientY) / height);
      };
      handle.onlostpointercapture = async () => {
        handle.onpointermove = handle.onlostpointercapture = null;
        await changed(change);
        isDragging = false;
        draw();
      };
    };
    handle.onkeydown = (event) => {
      const step = event.target === handle && KEY_STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      const size = handle.matches(".seat.unmarked") ? 1 - PARKED_BELOW + KEY_STEP : KEY_STEP;
      changed(apply({ ...table, places }, step[0] * size, step[1] * size));
    };
    return handle;
  }

  function seatTag(seat) {
    const moved = ({ seats, places }, dx, dy) => {
      if (!dx && !dy) return { seats }; // A mere click places nobody.
      const [x, y] = places[seat];
      return { seats: seats.with(seat, [within(x + dx, 0, 1), within(y + dy, 0, 1)]) };
    };
    return movable(h(`span.seat.player-${seat}`, { tabIndex: 0 }), moved, seat);
  }

  movable(box, ({ pile: [left, top, right, bottom] }, dx, dy) => {
    const [x, y] = [within(dx, -left, 1 - right), within(dy, -top, 1 - bottom)];
    return { pile: [left + x, top + y, right + x, bottom + y].map((side) => within(side, 0, 1)) };
  });
  movable(corner, ({ pile: [left, top, right, bottom] }, dx, dy) => {
    const far = (near, side) => within(side, near + SMALLEST_SIDE, 1);
    return { pile: [left, top, far(left, right + dx), far(top, bottom + dy)] };
  });

  new ResizeObserver(() => table && !isDragging && draw()).observe(element);
  element.show = (next, size) => {
    element.style.setProperty("--shape", size ? size[0] / size[1] : 16 / 9);
    box.classList.toggle("unmarked", next.is_marked === false);
    if (isDragging) return;
    table = next;
    draw();
  };
  return element;
}

// For a room camera. A name that is not marked waits at the bottom edge, and can be put back there.
export function chestMap(camera, changed) {
  const marked = (seat) => (seat[1] > PARKED_BELOW ? null : seat);
  const element = tableMap(({ seats }) => changed({ seats: seats.map(marked) }), camera);
  const show = element.show;
  element.show = (names, chests, size) => {
    const seats = chests.map((chest, seat) => chest ?? [(seat + 0.5) / chests.length, 1]);
    show({ names, seats, pile: [0, 0, 0, 0] }, size);
  };
  return element;
}
