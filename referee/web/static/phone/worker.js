// Reads a track's sound on a thread of its own, and hands the first channel to the page.

import { relayTo } from "./relay.js";

addEventListener("message", ({ data: { readable, port } }) => {
  const relay = relayTo(port);
  const write = (data) => {
    const samples = new Float32Array(data.numberOfFrames);
    data.copyTo(samples, { planeIndex: 0, format: "f32-planar" });
    relay({ samples, rate: data.sampleRate, stamp: (data.timestamp + data.duration) / 1e6 });
    data.close();
  };
  readable.pipeTo(new WritableStream({ write }));
});
