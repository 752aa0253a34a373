"""Writes a recording's picture and sound as the files that Chromium's fake devices play."""

import wave

import av
import numpy as np

FPS, RATE = 30, 48_000
WIDTH, HEIGHT = 640, 360  # The same two cores have to be the phone and the referee.


def fake_camera(film, path, still_s=0.0):
    """Returns Chromium's option. The first frame is held for `still_s`, and the last for 2 s.

    The device has a steady rate, so each of its moments gets the film's nearest frame.
    """
    with av.open(film) as container, path.open("wb") as file:
        file.write(f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F{FPS}:1 Ip A1:1 C420\n".encode())
        count = 0
        for frame in container.decode(video=0):
            small = frame.reformat(WIDTH, HEIGHT, "yuv420p", interpolation="AREA")
            planes = b"FRAME\n" + small.to_ndarray().tobytes()
            while count <= round((still_s + frame.time) * FPS):
                file.write(planes)
                count += 1
        file.write(planes * 2 * FPS)
    return f"--use-file-for-fake-video-capture={path}"


def sound_of(path, rate=RATE):
    resampler = av.AudioResampler("flt", "mono", rate)
    with av.open(path) as container:
        frames = [each for frame in container.decode(audio=0) for each in resampler.resample(frame)]
    return np.concatenate([frame.to_ndarray().ravel() for frame in frames])


def fake_microphone(samples, path, rate=RATE):
    """Returns Chromium's option."""
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((32767 * samples.clip(-1, 1)).astype("<i2").tobytes())
    return f"--use-file-for-fake-audio-capture={path}%noloop"
