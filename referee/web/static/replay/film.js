// One camera's real frames round a call, fetched as JPEGs with the nearest ones first.

import { request } from "./api.js";

const STAMP_S = 0.0005;
const NEAR_FRAMES = 8;
const HEAD_BYTES = 12; // before each picture: its time as a float64, and its length

// Which frame shows what happened at `time`: the first from then on.
export function placeOf(time, times) {
  const place = times.findIndex((each) => each >= time - STAMP_S);
  return place < 0 ? times.length - 1 : place;
}

export function nearest(time, times) {
  const later = placeOf(time, times);
  return later > 0 && time - times[later - 1] < times[later] - time ? later - 1 : later;
}

export async function* pictures(api, query, signal) {
  const reader = (await request(api.address("frames", query), { signal })).body.getReader();
  let rest = new Uint8Array();
  for (let piece; !(piece = await reader.read()).done;) {
    const earlier = rest;
    rest = new Uint8Array(earlier.length + piece.value.length);
    rest.set(earlier);
    rest.set(piece.value, earlier.length);
    while (rest.length >= HEAD_BYTES) {
      const head = new DataView(rest.buffer, rest.byteOffset);
      const end = HEAD_BYTES + head.getUint32(8);
      if (rest.length < end) break;
      yield [head.getFloat64(0), new Blob([rest.subarray(HEAD_BYTES, end)])];
      rest = rest.subarray(end);
    }
  }
}

export function film(api, { camera, times }, signal, arrived) {
  const blobs = [];
  async function fetchPlaces(first, last) {
    if (first > last) return;
    const query = { camera, start: times[first], end: times[last] };
    for await (const [time, blob] of pictures(api, query, signal)) {
      blobs[nearest(time, times)] = blob;
      arrived();
    }
    for (let place = first; place <= last; place++) blobs[place] ??= null; // it is damaged
    arrived();
  }
  const near = (place) => [
    Math.max(place - NEAR_FRAMES, 0),
    Math.min(place + NEAR_FRAMES, times.length - 1),
  ];
  return {
    camera,
    times,
    blobs,
    fetchOne: (place) => fetchPlaces(place, place),
    fetchNear: (place) => fetchPlaces(...near(place)),
    async fetchRest(place) {
      const [first, last] = near(place);
      await fetchPlaces(0, first - 1);
      await fetchPlaces(last + 1, times.length - 1);
    },
  };
}
