"""A stand-in for the phone's page makes the same requests from a film, by a clock of its own."""

import json
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from pathlib import Path
from typing import Any

import av
import numpy as np

from audio.samples import SAMPLE_RATE
from referee.media.file import SoundBlock, open_media
from vision.frame import Frame

SENDS_EVERY_S, MOST_IN_FLIGHT = 0.033, 4
_ENCODING_S = 0.03  # This is a guess at a phone's camera and encoder.
_KEPT_S = 0.5
_X264 = {"preset": "veryfast", "tune": "zerolatency", "g": "15", "crf": "16"}
_BLOCK = SAMPLE_RATE // 50


@dataclass(frozen=True)
class Captured:
    """It is captured at `t` of the film, and can be sent at `ready`."""

    t: float
    ready: float
    fields: dict[str, Any]
    payload: bytes


def captured_frames(frames: Iterable[Frame]) -> Iterator[Captured]:
    encoder: Any = None
    for frame in frames:
        if encoder is None:
            encoder = av.CodecContext.create("libx264", "w")
            encoder.height, encoder.width = frame.image.shape[:2]
            encoder.pix_fmt, encoder.options = "yuv420p", _X264
            encoder.time_base = Fraction(1, 30)
        picture = av.VideoFrame.from_ndarray(frame.image, format="bgr24")
        for packet in encoder.encode(picture):
            fields = {"kind": "h264", "key": packet.is_keyframe}
            yield Captured(frame.t, frame.t + _ENCODING_S, fields, bytes(packet))


def captured_sound(blocks: Iterable[SoundBlock]) -> Iterator[Captured]:
    for block in blocks:
        for at in range(0, len(block.samples), _BLOCK):
            part = SoundBlock(block.t + at / SAMPLE_RATE, block.samples[at : at + _BLOCK])
            payload = (part.samples.clip(-1, 1) * 32767).round().astype("<i2").tobytes()
            yield Captured(part.t, part.end, {"kind": "pcm", "rate": SAMPLE_RATE}, payload)


def captured_film(path: Path, lead_in_s: float) -> list[Captured]:
    """The first frame is shown for `lead_in_s` before the film, as while a table is set up."""
    film = open_media(path)
    first = next(film.frames()).image
    still = (Frame(t, first) for t in np.arange(-lead_in_s, -0.02, 1 / 30))
    hiss = np.random.default_rng(0).normal(0, 1e-4, round(lead_in_s * SAMPLE_RATE))
    sound = [SoundBlock(-lead_in_s, hiss.astype("f4")), *film.sound()] if film.sound_track else []
    captured = chain(captured_frames(chain(still, film.frames())), captured_sound(sound))
    return sorted(captured, key=lambda each: each.ready)


class StandInPhone:
    """Its methods take the film's time. Its own clock has an `offset` from that, and a `drift`."""

    def __init__(self, captured: Iterable[Captured], drift: float, offset: float = 500.0) -> None:
        self._waiting, self.drift, self.offset = deque(captured), drift, offset
        self._echoes: list[tuple[float, float]] = []
        self._stream = self._number = 0

    @property
    def is_done(self) -> bool:
        return not self._waiting

    def clock(self, t: float) -> float:
        return self.offset + t * (1 + self.drift)

    def request(self, t: float) -> bytes:
        items = []
        while self._waiting and self._waiting[0].ready <= t:
            if (item := self._waiting.popleft()).ready > t - _KEPT_S:
                items.append(item)
        head = {
            "stream": str(self._stream),
            "number": self._number,
            "sent": round(self.clock(t), 3),  # Safari's clock is this coarse.
            "echoes": self._echoes,
            "items": [i.fields | {"t": self.clock(i.t), "bytes": len(i.payload)} for i in items],
        }
        self._number, self._echoes, text = self._number + 1, [], json.dumps(head).encode()
        return b"".join([len(text).to_bytes(4), text, *(item.payload for item in items)])

    def answered(self, replied: float, t: float) -> None:
        self._echoes.append((replied, round(self.clock(t), 3)))

    def failed(self) -> None:
        self._stream, self._number = self._stream + 1, 0
