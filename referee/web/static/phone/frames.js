// Gives each of the camera's frames with its capture time, until `signal` ends it.
//
// A picture has an `image` to draw, its upright `width` and `height`, and a time `t`.

import { DeviceClock, now } from "./clock.js";

const MOST_WAITING = 8;

// Only the spacing of a browser's stamps is trusted, since each counts from its own start.
export function readFrames(track, video, take, signal) {
  const clock = new DeviceClock();
  const place = (stamp, image, width, height) => {
    const t = clock.place(stamp, now());
    if (t !== null) take({ image, width, height, t });
  };
  if ("MediaStreamTrackProcessor" in window) fromTrack(track, place, signal);
  else fromVideo(video, place, signal);
}

// These are all the frames, with the camera's own times, whatever the screen is doing.
function fromTrack(track, place, signal) {
  const { readable } = new window.MediaStreamTrackProcessor({ track, maxBufferSize: MOST_WAITING });
  const write = (frame) => {
    try {
      place(frame.timestamp / 1e6, frame, frame.displayWidth, frame.displayHeight);
    } finally {
      frame.close();
    }
  };
  readable.pipeTo(new WritableStream({ write }), { signal }).catch((error) => {
    if (!signal.aborted) throw error;
  });
}

// Safari gives a `captureTime`. Firefox tells only when it put the frame up, and its `mediaTime`
// moves in the steps of the sound card.
function fromVideo(video, place, signal) {
  const shown = (_, { captureTime, presentationTime }) => {
    if (signal.aborted) return;
    video.requestVideoFrameCallback(shown);
    place((captureTime ?? presentationTime) / 1000, video, video.videoWidth, video.videoHeight);
  };
  video.requestVideoFrameCallback(shown);
}
