"""This module writes timed frames and a sound track as one Matroska file."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

import av
import numpy as np

from simulator.common.arrays import Floats, Pixels
from simulator.optics.camera import PinholeCamera
from simulator.sound.kokoro import SAMPLE_RATE_HZ

MILLISECOND = Fraction(1, 1000)


def write_matroska(
    path: Path,
    frames: Iterable[tuple[float, Pixels]],
    sound: Floats | None,
    camera: PinholeCamera,
    crf: int,
    preset: str,
) -> None:
    """`frames` are planar YUV 4:2:0. Sound is FLAC, which has no delay to blur the truth."""
    with av.open(str(path), "w", format="matroska") as container:
        rate = Fraction(camera.fps).limit_denominator(1001)
        video = container.add_stream("libx264", rate, {"crf": str(crf), "preset": preset})
        assert isinstance(video, av.VideoStream)
        video.width, video.height, video.pix_fmt = camera.width, camera.height, "yuv420p"
        video.codec_context.time_base = MILLISECOND
        video.codec_context.thread_count = 1
        # A webcam sends no frame ahead of its time.
        video.codec_context.max_b_frames = 0
        packets = []
        if sound is not None:
            audio = container.add_stream("flac", SAMPLE_RATE_HZ, layout="mono")
            assert isinstance(audio, av.AudioStream)
            packets = [*audio.encode(_sound_frame(sound, SAMPLE_RATE_HZ)), *audio.encode(None)]
            packets.reverse()
        for t, pixels in frames:
            while packets and (packets[-1].pts or 0) <= t * SAMPLE_RATE_HZ:
                container.mux(packets.pop())
            frame = av.VideoFrame.from_numpy_buffer(pixels, format="yuv420p")
            frame.pts, frame.time_base = round(t / MILLISECOND), MILLISECOND
            container.mux(video.encode(frame))
        container.mux([*video.encode(None), *packets[::-1]])


def write_sound(path: Path, sound: Floats, rate: int) -> None:
    with av.open(str(path), "w", format="matroska") as container:
        audio = container.add_stream("flac", rate, layout="mono")
        assert isinstance(audio, av.AudioStream)
        container.mux([*audio.encode(_sound_frame(sound, rate)), *audio.encode(None)])


def _sound_frame(sound: Floats, rate: int) -> av.AudioFrame:
    samples = (sound * np.iinfo(np.int16).max).astype(np.int16)
    frame = av.AudioFrame.from_ndarray(samples[None], format="s16", layout="mono")
    frame.sample_rate, frame.pts, frame.time_base = rate, 0, Fraction(1, rate)
    return frame
