"""Writes tiny films, and has detectors that read a game from them.

The brightness of a frame's top left corner is a number, and so is the pitch of a tone. The
detectors turn each change of number into an event, so its time shows what the pipeline did.
"""

from fractions import Fraction
from pathlib import Path

import av
import numpy as np

from audio.samples import SAMPLE_RATE
from engine.events import Flip, Slap, Word

WIDTH, HEIGHT = 64, 48
STEP = 30  # Numbers are this many grey levels apart, far more than compression moves them.
PITCHES = {"taco": 400, "cat": 800, "goat": 1200}
SIGHTS = {
    1: lambda t: Flip(t, "Ana", "goat"),
    2: lambda t: Flip(t, "Ben", "cat"),
    3: lambda t: Slap(t, "Ben", 0.02),
    4: lambda t: Slap(t, "Ana", 0.02),
}
SHOWN_AT = (0.5, 1.5, 2.0, 2.3)  # There is a match on "cat", and Ana slaps last.
SAID_AT = {"taco": 0.6, "cat": 1.6}
TABLE = """game = "tacocat"
players = ["Ana", "Ben"]
[[camera]]
pile = [0.3, 0.3, 0.7, 0.7]
seats = { Ana = [0.0, 0.5], Ben = [1.0, 0.5] }
"""


def write_film(
    name,
    seconds=4.0,
    *,
    times=None,
    picture="libx264",
    sound="aac",
    rate=48000,
    layout="stereo",
    rotation=0,
    start=0.0,
    sound_seconds=None,
    shown_at=SHOWN_AT,
    said_at=SAID_AT,
    pixels="yuv420p",
    options=None,
):
    """`picture` and `sound` are codecs, or None. `start` is added to every timestamp."""
    with av.open(str(name), "w", options=options or {}) as file:
        packets = []
        if picture:
            times = np.arange(0, seconds, 0.05) if times is None else times
            packets += _pictures(file, picture, pixels, rotation, times, start, shown_at)
        if sound:
            length = sound_seconds or seconds
            packets += _tones(file, sound, rate, layout, length, start, said_at)
        file.mux(sorted(packets, key=lambda packet: packet.dts * packet.time_base))
    return Path(name)


def _pictures(file, codec, pixels, rotation, times, start, shown_at):
    options = {"g": "10"}
    stream = file.add_stream(codec, rate=20, options=options)
    stream.width, stream.height = (HEIGHT, WIDTH) if rotation % 180 else (WIDTH, HEIGHT)
    stream.pix_fmt, stream.codec_context.time_base = pixels, Fraction(1, 1000)
    if rotation:
        stream.set_display_rotation(rotation)
    # Noise gives the frames a weight, so that a cut falls among them.
    noise = np.random.default_rng(0)
    for t in times:
        image = noise.integers(200, 256, (HEIGHT, WIDTH, 3), np.uint8)
        image[:16, :16] = STEP * sum(t >= shown - 1e-6 for shown in shown_at)
        stored = np.ascontiguousarray(np.rot90(image, -rotation // 90))
        frame = av.VideoFrame.from_ndarray(stored, format="bgr24")
        frame.pts, frame.time_base = round((start + t) * 1000), Fraction(1, 1000)
        yield from stream.encode(frame)
    yield from stream.encode(None)


def _tones(file, codec, rate, layout, seconds, start, said_at):
    stream = file.add_stream(codec, rate=rate, layout=layout)
    t = np.arange(round(seconds * rate)) / rate
    wave = np.zeros_like(t)
    for word, at in said_at.items():
        wave += 0.5 * np.sin(2 * np.pi * PITCHES[word] * t) * ((t >= at) & (t < at + 0.2))
    channels = np.zeros((len(stream.layout.channels), len(t)), np.float32)
    channels[min(1, len(channels) - 1)] = wave  # A lazy reader would take the first channel.
    for first in range(0, len(t), 1024):
        block = np.ascontiguousarray(channels[:, first : first + 1024])
        frame = av.AudioFrame.from_ndarray(block, format="fltp", layout=layout)
        frame.sample_rate, frame.time_base = rate, Fraction(1, rate)
        frame.pts = round(start * rate) + first
        yield from stream.encode(frame)
    yield from stream.encode(None)


def write_sound(name, channels, codec="pcm_s16le"):
    with av.open(str(name), "w") as file:
        layout = "mono" if len(channels) == 1 else "stereo"
        stream = file.add_stream(codec, rate=SAMPLE_RATE, layout=layout)
        frame = av.AudioFrame.from_ndarray(np.array(channels, np.float32), "fltp", layout)
        frame.sample_rate, frame.time_base, frame.pts = SAMPLE_RATE, Fraction(1, SAMPLE_RATE), 0
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return Path(name)


def slowed_copy(film, name, rate, sound=None):
    """Its timestamps are `rate` times larger, and nothing in it says so.

    A `sound` of plain samples is "deepened", "spread" with its timestamps, or left "untouched".
    """
    with av.open(film) as source, av.open(name, "w") as file:
        tracks = [*source.streams.video, *(source.streams.audio if sound else ())]
        copies = [file.add_stream_from_template(each) for each in tracks]
        if sound == "deepened":
            copies[1].codec_context.sample_rate //= rate
        for packet in (each for each in source.demux(tracks) if each.size):
            is_slowed = packet.stream.type == "video" or sound != "untouched"
            tick = packet.time_base * (rate if is_slowed else 1)
            packet.stream, packet.time_base = copies[packet.stream.index], tick
            file.mux(packet)
    return Path(name)


def cut(path, share):
    data = path.read_bytes()
    path.write_bytes(data[: round(len(data) * share)])
    return path


class CornerWatcher:
    """Reports what it saw `LAG_S` later, as a real detector does."""

    LAG_S = 0.2

    def __init__(self):
        self.number, self.held, self.settled = 0, [], 0.0
        self.pile_place = None

    def prefetch(self, frame):
        return frame

    def send_ahead(self):
        pass

    def process(self, frame):
        assert frame.image.shape == (HEIGHT, WIDTH, 3)
        number = round(frame.image[2:14, 2:14].mean() / STEP)
        if number != self.number:
            self.number = number
            self.held.append(SIGHTS[number](frame.t))
        self.settled = max(0.0, frame.t - self.LAG_S)
        ready = [event for event in self.held if event.t <= self.settled]
        del self.held[: len(ready)]
        return ready

    def finish(self):
        ready, self.held = self.held, []
        return ready

    def rearrange(self, _camera):
        return self.finish()


class ToneListener:
    """Hears a word once its tone is over."""

    LAG_S = 0.5
    engine = None
    heeds_hurry = False

    def __init__(self):
        self.began, self.tone, self.settled = None, [], 0.0

    def process(self, t, samples):
        self.settled = max(0.0, t - self.LAG_S)
        loud = np.flatnonzero(abs(samples) > 0.04)
        if not len(loud):
            return self.finish()
        if self.began is None:
            self.began = t + loud[0] / SAMPLE_RATE
        self.tone.extend(samples)
        return []

    def finish(self):
        if self.began is None:
            return []
        pitch = abs(np.fft.rfft(self.tone, SAMPLE_RATE)).argmax()
        words = [Word(self.began, word) for word, hz in PITCHES.items() if abs(hz - pitch) < 20]
        self.began, self.tone = None, []
        return words
