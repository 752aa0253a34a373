"""Turns a phone's packets into frames and blocks of sound, and leaves out what is not whole."""

import math
from collections.abc import Iterator
from typing import Any

import av
import numpy as np

from audio.samples import SAMPLE_RATE
from referee.devices.phones.link import Packet
from referee.media.decoding.upright import upright
from referee.media.file import SoundBlock
from vision.frame import Frame

_DECODERS = {"h264": "h264", "vp8": "vp8", "jpeg": "mjpeg"}
_OPTIONS = {"max_pixels": str(2560 * 1920), "flags": "low_delay", "err_detect": "explode"}
_STEP_S = 0.001  # A recording cannot hold two frames or blocks that are closer.
_BLOCK_SAMPLES = 320  # A phone may send scraps that are shorter than that step.
_SOUND_GAP_S = 0.02  # The phone's own corrections of its sound's time are far smaller.


class PictureDecoder:
    """After a lost or damaged packet it `needs_key`, since the frames till then would be wrong."""

    def __init__(self) -> None:
        self._decoder: Any = None
        self._kind, self._latest = "", -math.inf
        self._sent: dict[int, Packet] = {}
        self._count = 0

    @property
    def needs_key(self) -> bool:
        return self._decoder is None

    def frames(self, packet: Packet) -> Iterator[Frame]:
        kind = packet.head.kind
        if not packet.follows_on or kind != self._kind:
            self._decoder = None
        if self._decoder is None and (packet.head.key or kind == "jpeg"):
            self._kind, self._sent = kind, {}
            self._decoder = av.CodecContext.create(_DECODERS[kind], "r")
            self._decoder.options, self._decoder.thread_type = dict(_OPTIONS), "NONE"
        for frame, own in self._decoded(packet) if self._decoder else ():
            if own.t >= self._latest + _STEP_S:
                self._latest = own.t
                yield Frame(own.t, np.ascontiguousarray(np.rot90(upright(frame), -own.head.turn)))

    def _decoded(self, packet: Packet) -> list[tuple[av.VideoFrame, Packet]]:
        """A decoder may hold a frame back, so each is matched with its own packet."""
        encoded, self._count = av.Packet(packet.payload), self._count + 1
        encoded.pts, self._sent[self._count] = self._count, packet
        self._sent.pop(self._count - 32, None)
        try:
            frames = self._decoder.decode(encoded)
        except av.FFmpegError:
            frames, self._decoder = [], None
        if any(frame.is_corrupt for frame in frames):
            frames, self._decoder = [], None
        return [(each, self._sent.pop(each.pts)) for each in frames if each.pts in self._sent]


class SoundDecoder:
    def __init__(self) -> None:
        self._resampler: av.AudioResampler | None = None
        self._rate, self._due_at, self._latest = 0, -math.inf, -math.inf
        self._held_s = 0.0  # The resampler has taken this much more than it has given.

    def blocks(self, packet: Packet) -> Iterator[SoundBlock]:
        head, samples = packet.head, np.frombuffer(packet.payload, "<i2")
        is_unbroken = head.rate == self._rate and abs(head.t - self._due_at) < _SOUND_GAP_S
        if self._resampler is None or not is_unbroken:
            self._resampler = av.AudioResampler("flt", "mono", SAMPLE_RATE, _BLOCK_SAMPLES)
            self._held_s = 0.0
        self._rate, self._due_at = head.rate, head.t + len(samples) / head.rate
        frame = av.AudioFrame.from_ndarray(samples[None], format="s16", layout="mono")
        frame.sample_rate, t = head.rate, packet.t - self._held_s
        for resampled in self._resampler.resample(frame):
            block = SoundBlock(t, resampled.to_ndarray().ravel().astype("f4"))
            if t >= self._latest + _STEP_S:
                self._latest = t
                yield block
            t = block.end
        self._held_s = packet.t + len(samples) / head.rate - t
