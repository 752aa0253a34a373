"""This module films a plain video again as a phone would: held, encoded and tagged its own way."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile
from pathlib import Path
from typing import Any

import av
import cv2
import numpy as np

from audio.samples import SAMPLE_RATE
from referee.media.file import MediaFile, open_media
from vision.frame import Frame, Image

TICK = Fraction(1, 90000)
TRANSFERS = {"pq": 16, "hlg": 18}  # as ITU-T H.273 numbers them
_BT2020 = 9
_ENCODERS = {
    "libx264": {"preset": "ultrafast", "crf": "20"},
    "libx265": {"preset": "ultrafast", "crf": "20", "x265-params": "log-level=none:pools=1"},
}
_TO_BT2020 = np.array([[0.896, 0.088, 0.016], [0.011, 0.920, 0.069], [0.043, 0.329, 0.627]])  # BGR
_WHITE_NITS, _HLG_WHITE = 203, 0.265  # where BT.2408 puts paper white
_SWAYS_HZ = (0.13, 0.31, 0.7, 1.3, 2.9, 5.3, 9.1)  # from a drifting arm to a hand's tremor
_DROPPED_SHARE, _HALF_RATE_S = 0.1, (1.0, 3.0)  # and for the first second of every three


@dataclass(frozen=True)
class Phone:
    """`side_px` is the picture's short side, and `shake` its usual sway in radians.

    A phone in slow motion stores its film `slowed` so many times, and says at what rate it filmed.
    """

    rotation: int = 0
    is_mirrored: bool = False
    codec: str = "libx264"
    transfer: str | None = None
    is_ten_bit: bool = False
    side_px: int | None = None
    is_uneven: bool = False
    shake: float = 0.0
    is_silent: bool = False
    slowed: int = 1


def refilm(plain: Path, out: Path, phone: Phone, start: float = 0, end: float = math.inf) -> Path:
    """The stretch from `start` to `end`, which then begins at 0 s."""
    media = open_media(plain)
    kept = (each for each in takewhile(lambda f: f.t < end, media.frames()) if each.t >= start)
    # A file's clock starts with its first frame, so that one is held from the cut.
    frames = (Frame(each.t - start if n else 0.0, each.image) for n, each in enumerate(kept))
    sound = None if phone.is_silent else _sound_of(media, start, end)
    return write_phone_film(frames, sound, out, phone)


def write_phone_film(frames: Iterable[Frame], sound: Image | None, out: Path, phone: Phone) -> Path:
    with av.open(str(out), "w", options={"movflags": "use_metadata_tags"}) as file:
        picture: Any = file.add_stream(phone.codec, rate=30, options=_ENCODERS[phone.codec])
        track = None if sound is None else file.add_stream("aac", rate=48000, layout="stereo")
        packets, times = [], list[float]()
        for frame in _uneven(frames) if phone.is_uneven else frames:
            stored = _stored(_held(frame, phone), phone)
            if not times:
                _describe(picture, stored, phone)
            times.append(frame.t)
            stored.pts, stored.time_base = round(frame.t * phone.slowed / TICK), TICK
            packets += picture.encode(stored)
        packets += picture.encode(None)
        if track and sound is not None:
            samples = av.AudioFrame.from_ndarray(sound[None], format="flt", layout="mono")
            samples.sample_rate, samples.pts = SAMPLE_RATE // phone.slowed, 0
            packets += [*track.encode(samples), *track.encode(None)]
        if phone.slowed > 1:
            rate = (len(times) - 1) / (times[-1] - times[0])
            file.metadata["com.android.capture.fps"] = f"{round(rate):f}"
        file.mux(sorted(packets, key=lambda packet: packet.dts * packet.time_base))
    return out


def shaken(image: Image, t: float, shake: float) -> Image:
    """It sways, turns and nears all the time, and is in its place at 0 s."""
    phases = np.random.default_rng(0).uniform(0, math.tau, (4, len(_SWAYS_HZ)))
    sizes = np.power(_SWAYS_HZ, -0.7)
    waves = np.sin(math.tau * np.multiply(_SWAYS_HZ, t) + phases) - np.sin(phases)
    across, down, turn, zoom = shake * waves @ sizes / np.linalg.norm(sizes)
    height, width = image.shape[:2]
    lens = np.array([[height, 0, width / 2], [0, height, height / 2], [0, 0, 1]])
    swing = cv2.Rodrigues(np.array([down, across, turn]))[0] * (1, 1, 1 + zoom / 2)
    warp = lens @ swing @ np.linalg.inv(lens)
    return cv2.warpPerspective(image, warp, (width, height), borderMode=cv2.BORDER_REPLICATE)


def _sound_of(media: MediaFile, start: float, end: float) -> Image | None:
    blocks = list(takewhile(lambda block: block.t < end, media.sound()))
    if not blocks:
        return None
    lead = np.zeros(round(blocks[0].t * SAMPLE_RATE), np.float32)
    samples = np.concatenate([lead, *(block.samples for block in blocks)])
    return samples[round(start * SAMPLE_RATE) :]


def _uneven(frames: Iterable[Frame]) -> Iterator[Frame]:
    rng, (slow_s, every_s) = np.random.default_rng(0), _HALF_RATE_S
    for count, frame in enumerate(frames):
        is_slow = frame.t % every_s < slow_s
        if not (count % 2 if is_slow else count and rng.random() < _DROPPED_SHARE):
            yield frame


def _held(frame: Frame, phone: Phone) -> Image:
    image = shaken(frame.image, frame.t, phone.shake) if phone.shake else frame.image
    if phone.side_px:
        zoom = phone.side_px / min(image.shape[:2])
        image = cv2.resize(image, None, fx=zoom, fy=zoom)
    image = image[:, ::-1] if phone.is_mirrored else image
    return np.ascontiguousarray(np.rot90(image, -phone.rotation // 90))


def _stored(image: Image, phone: Phone) -> av.VideoFrame:
    if phone.transfer is None:
        return av.VideoFrame.from_ndarray(image, format="bgr24")
    light = cv2.transform(cv2.LUT(image, np.linspace(0, 1, 256, dtype="f") ** 2.4), _TO_BT2020)
    signal = (_pq if phone.transfer == "pq" else _hlg)(light)
    deep = av.VideoFrame.from_ndarray((65535 * signal[..., ::-1]).astype("u2"), format="rgb48le")
    return deep.reformat(format="yuv420p10le", dst_colorspace="BT2020", dst_color_range="MPEG")


def _pq(light: Image) -> Image:
    power = (light * _WHITE_NITS / 10000) ** 0.1593
    return np.asarray(((0.8359 + 18.8516 * power) / (1 + 18.6875 * power)) ** 78.8438)


def _hlg(light: Image) -> Image:
    scene = _HLG_WHITE * light ** (1 / 1.2)
    bright = 0.17883 * np.log(np.maximum(12 * scene - 0.28467, 1e-6)) + 0.55991
    return np.where(scene <= 1 / 12, np.sqrt(3 * scene), bright)


def _describe(stream: Any, first: av.VideoFrame, phone: Phone) -> None:
    stream.width, stream.height, codec = first.width, first.height, stream.codec_context
    stream.pix_fmt = "yuv420p10le" if phone.is_ten_bit or phone.transfer else "yuv420p"
    codec.time_base = TICK
    if phone.transfer:
        codec.color_trc = TRANSFERS[phone.transfer]
        codec.color_primaries = codec.colorspace = _BT2020
    if phone.rotation or phone.is_mirrored:
        stream.set_display_rotation(phone.rotation, hflip=phone.is_mirrored)
