"""Finds a time in a Matroska file that has no index yet, or never got one.

FFmpeg would read all of it up to there, which is over a gigabyte late in a game. This halves the
file until it is near, by the times in the heads of its clusters.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import av
from av.container import InputContainer

from referee.media.matroska.ebml import (
    EBML,
    SCANNED_BYTES,
    Cluster,
    cluster_at,
    cluster_from,
    element,
    read,
)

_SIMPLE_BLOCK, _BLOCK_GROUP, _BLOCK, _REFERENCE = 0xA3, 0xA0, 0xA1, 0xFB
_KEY_FRAME, _ONE_BYTE = 0x80, 0x80
_FIRST_LOOK_BACK_S = 2.5  # the live recorder's key frames are closer at 30 fps


def lacks_its_ending(path: Path) -> bool:
    """That holds the index. Its length does not tell: FFmpeg guesses one for plain sound."""
    with path.open("rb") as file:
        kind, _, end = element(file, 0)
        return kind == EBML and element(file, end)[2] > path.stat().st_size


@contextmanager
def opened_before(path: Path, track: int, t: float) -> Iterator[InputContainer]:
    """The file as if it began at a key frame of that track, from 0, no later than `t`."""
    with path.open("rb") as file:
        size, first = path.stat().st_size, cluster_from(file, 0, SCANNED_BYTES)
        header = first.start if first else 0
        start = _key_frame_before(file, first, size, track, t) if first else 0
        file.seek(0)
        spliced = _Spliced(file.read(header), file)
        file.seek(start)
        with av.open(spliced, "r", format="matroska", metadata_errors="replace") as container:
            assert isinstance(container, InputContainer)
            yield container


def _key_frame_before(file: BinaryIO, first: Cluster, size: int, track: int, t: float) -> int:
    back = _FIRST_LOOK_BACK_S
    while True:
        earliest = _last_by(file, first, size, t - back)
        cluster: Cluster | None = earliest
        found = None
        while cluster and cluster.t <= t:
            found = cluster if _begins_with_key_frame(file, cluster, track) else found
            cluster = cluster_at(file, cluster.end)
        if found or earliest == first:
            return (found or first).start
        back *= 4


def _last_by(file: BinaryIO, low: Cluster, high: int, t: float) -> Cluster:
    while low.end < high:
        middle = (low.end + high) // 2
        cluster = cluster_from(file, middle, high)
        low, high = (cluster, high) if cluster and cluster.t <= t else (low, middle)
    return low


def _begins_with_key_frame(file: BinaryIO, cluster: Cluster, track: int) -> bool:
    kind, body, end = element(file, cluster.first_block)
    if kind == _BLOCK_GROUP:  # after its block, it names any frame that this leans on
        kind, body, place = element(file, body)
        is_key = kind == _BLOCK
        while is_key and place < end:
            kind, _, place = element(file, place)
            is_key = kind not in (0, _REFERENCE)
    else:
        is_key = kind == _SIMPLE_BLOCK and bool(read(file, body, 4)[3] & _KEY_FRAME)
    return is_key and read(file, body, 1)[0] == _ONE_BYTE + track + 1


@dataclass
class _Spliced:
    header: bytes
    rest: BinaryIO

    def read(self, size: int) -> bytes:
        piece, self.header = self.header[:size], self.header[size:]
        return piece or self.rest.read(size)
