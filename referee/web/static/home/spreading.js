// Keeps the name tags on a picture from covering each other.

const SHIFTS = [0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6, 6];
const STEP_ACROSS = 0.17;
const ROOM_BETWEEN = 1.08;

const inside = (share) => Math.min(Math.max(share, 0), 1);

function overlap(one, other) {
  const meets = (start, size) =>
    one[start] < other[start] + other[size] && other[start] < one[start] + one[size];
  return meets("left", "width") && meets("top", "height");
}

// Each tag has the place that it is wanted `at`, and a `width` and `height`, all in fractions of the
// picture. `anchor` says which point of a tag lies on its place. Returns the nearest free places.
// A tag that is not yet placed also leaves the box `keptFree` alone.
export function spread(tags, anchor, keptFree) {
  const taken = [];
  return tags.map(({ at, width, height, isPlaced }) => {
    const boxAt = ([x, y]) => {
      const [across, down] = anchor([x, y]);
      return { left: x - across * width, top: y - down * height, width, height };
    };
    const step = (ROOM_BETWEEN * height) / (1 - height);
    const away = ([x, y]) => Math.hypot(x - at[0], y - at[1]);
    const shifted = (i, j) => [at[0] + i * STEP_ACROSS, at[1] + j * step].map(inside);
    const inTheWay = isPlaced ? taken : [...taken, keptFree];
    const place = SHIFTS.flatMap((i) => SHIFTS.map((j) => shifted(i, j)))
      .toSorted((one, other) => away(one) - away(other))
      .find((each) => !inTheWay.some((box) => overlap(box, boxAt(each))));
    taken.push(boxAt(place ?? at));
    return place ?? at;
  });
}
