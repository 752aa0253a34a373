"""Reads a track's packets, and finds the damage that shows before any is decoded."""

import math
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

import av
from av.container import InputContainer

Stretch = tuple[float, float]  # It is on the file's own clock. One with no end lasts to infinity.

# H.264 and HEVC forbid three zeros in a row. The others hold long runs only as padding at the end.
_FORBIDDING_ZEROS, _FEW_ZEROS = ("h264", "hevc"), bytes(32)
_PACKING_TIGHTLY, _MANY_ZEROS = ("vp8", "vp9", "av1", "mpeg4", "mjpeg"), bytes(256)
_SELF_CHECKING = ("mp4", "matroska", "avi", "mpegts")
_STEADY_FRAMES, _UNEVEN = 10, 1.25
_START_CODE = re.compile(rb"\0\0\0?\x01[^\0]")


def demux(container: InputContainer, tracks: list[int]) -> Iterator[Any]:
    """Yields the tracks' packets, up to where the file breaks off."""
    with suppress(av.FFmpegError, IndexError):  # Garbage may announce a track that PyAV lacks.
        yield from container.demux([container.streams[track] for track in tracks])


def seek(container: InputContainer, stamp: float) -> None:
    """Goes to a key frame before that time. A file that cannot do so is read from its start."""
    with suppress(av.FFmpegError):
        container.seek(round(stamp * av.time_base))


def time_of(packet: Any, default: float = 0.0) -> float:
    """Returns when the packet is shown, in seconds on the file's own clock."""
    return default if packet.pts is None else float(packet.pts * packet.time_base)


def with_damage(
    packets: Iterable[Any], known: Iterable[Stretch]
) -> Iterator[tuple[Any, bool, Stretch | None]]:
    """Yields each packet, whether it is damaged, and any damaged stretch that is met with it.

    The `known` stretches come in their order. One may have swallowed all of its packets.
    """
    ahead, until, t, is_padded = deque(known), -math.inf, 0.0, None
    rhythm = _Rhythm()
    for packet in packets:
        t = time_of(packet, t)
        met = None
        while ahead and (ahead[0][0] <= t or not packet.size):
            since, until = ahead.popleft()
            met = (met[0] if met else since, until)
        if not packet.size:
            yield packet, False, met
            continue
        has_zeros = _has_stray_zeros(packet)
        is_padded = has_zeros if is_padded is None else is_padded
        is_damaged = (
            packet.is_corrupt or (has_zeros and not is_padded) or rhythm.is_broken_by(packet)
        )
        yield packet, is_damaged or t < until, met or ((t, t) if is_damaged else None)
        until = until if t < until else -math.inf


class _Rhythm:
    """In a stream with no index or checksum, only its rhythm shows that frames were skipped."""

    def __init__(self) -> None:
        self._times = deque[float](maxlen=_STEADY_FRAMES)

    def is_broken_by(self, packet: Any) -> bool:
        is_checked = any(name in packet.stream.container.format.name for name in _SELF_CHECKING)
        if is_checked or packet.stream.type != "video" or packet.dts is None:
            return False
        self._times.append(float(packet.dts * packet.time_base))
        *steps, step = [0.0, *(b - a for a, b in pairwise(self._times))]
        is_steady = len(steps) == _STEADY_FRAMES - 1 and max(steps) < _UNEVEN * min(steps[1:])
        return is_steady and step > _UNEVEN**2 * max(steps)


def _has_stray_zeros(packet: Any) -> bool:
    """A disk or a copy that fails leaves zeros, and a decoder may take them for a picture."""
    codec = packet.stream.codec_context.codec.canonical_name
    if codec in _PACKING_TIGHTLY:
        return _MANY_ZEROS in bytes(packet).rstrip(b"\0")
    if codec not in _FORBIDDING_ZEROS or _FEW_ZEROS not in (data := bytes(packet)):
        return False
    is_a_byte_stream = not (packet.stream.codec_context.extradata or b"").startswith(b"\x01")
    if is_a_byte_stream:  # Such a stream may pad each of its units.
        return any(_FEW_ZEROS in unit.rstrip(b"\0") for unit in _START_CODE.split(data))
    return True
