// Gives each of the camera's frames with its capture time, until `signal` ends it.
//
// A picture has an `image` to draw, its upright `width` and `height`, and a time `t`.

import { DeviceClock, now } from "./clock.js";
import { canProcess, process } from "./processor.js";

const MOST_WAITING = 12;
const JUMP_S = 0.5;

export function readFrames(track, video, take, signal) {
  if (canProcess) fromTrack(track, take, signal);
  else fromVideo(video, take, signal);
}

// These are all the frames, with the camera's own times, whatever the screen is doing.
function fromTrack(track, take, signal) {
  const clock = new DeviceClock(JUMP_S);
  const place = (frame) => {
    const t = clock.place(frame.timestamp / 1e6, now());
    if (t !== null) take({ image: frame, width: frame.displayWidth, height: frame.displayHeight, t });
  };
  process(track, MOST_WAITING, place, signal);
}

// Safari gives a `captureTime`. Firefox tells only when it put the frame up, and its `mediaTime`
// moves in the steps of the sound card.
function fromVideo(video, take, signal) {
  const shown = (_, { captureTime, presentationTime }) => {
    if (signal.aborted) return;
    video.requestVideoFrameCallback(shown);
    const t = (captureTime ?? presentationTime) / 1000;
    take({ image: video, width: video.videoWidth, height: video.videoHeight, t });
  };
  video.requestVideoFrameCallback(shown);
}
