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

from referee.media.matroska import ebml
from referee.media.matroska.ebml import Cluster, cluster_at, cluster_from, element, read

_BLOCK, _REFERENCE = 0xA1, 0xFB
_KEY_FRAME, _ONE_BYTE = 0x80, 0x80
_FIRST_LOOK_BACK_S = 2.5  # The live recorder's key frames are closer at 30 fps.


def lacks_its_ending(path: Path) -> bool:
    """The ending holds the index. A duration does not tell, since FFmpeg guesses one for sound."""
    with path.open("rb") as file:
        kind, _, end = element(file, 0)
        return kind == ebml.EBML and element(file, end)[2] > path.stat().st_size


@contextmanager
def opened_before(path: Path, track: int, t: float) -> Iterator[InputContainer]:
    """Opens the file as if it began at a key frame of that track, no later than `t`."""
    with path.open("rb") as file:
        size, first = path.stat().st_size, cluster_from(file, 0, ebml.SCANNED_BYTES)
        header = first.start if first else 0
        start = _key_frame_before(file, first, size, track, t) if first else 0
        file.seek(0)
        spliced = _SplicedFile(file.read(header), file)
        file.seek(start)
        with av.open(spliced, "r", format="matroska", metadata_errors="replace") as container:
            assert isinstance(container, InputContainer)
            yield container


def _key_frame_before(file: BinaryIO, first: Cluster, size: int, track: int, t: float) -> int:
    back = _FIRST_LOOK_BACK_S
    while True:
        earliest = _last_cluster_by(file, first, size, t - back)
        cluster: Cluster | None = earliest
        found = None
        while cluster and cluster.t <= t:
            found = cluster if _begins_with_key_frame(file, cluster, track) else found
            cluster = cluster_at(file, cluster.end)
        if found or earliest == first:
            return (found or first).start
        back *= 4


def _last_cluster_by(file: BinaryIO, low: Cluster, high: int, t: float) -> Cluster:
    while low.end < high:
        middle = (low.end + high) // 2
        cluster = cluster_from(file, middle, high)
        low, high = (cluster, high) if cluster and cluster.t <= t else (low, middle)
    return low


def _begins_with_key_frame(file: BinaryIO, cluster: Cluster, track: int) -> bool:
    kind, body, end = element(file, cluster.first_block)
    if kind == ebml.BLOCK_GROUP:  # After its block, a group names any frame that it depends on.
        kind, body, place = element(file, body)
        is_key = kind == _BLOCK
        while is_key and place < end:
            kind, _, place = element(file, place)
            is_key = kind not in (0, _REFERENCE)
    else:
        is_key = kind == ebml.SIMPLE_BLOCK and bool(read(file, body, 4)[3] & _KEY_FRAME)
    return is_key and read(file, body, 1)[0] == _ONE_BYTE + track + 1


@dataclass
class _SplicedFile:
    header: bytes
    rest: BinaryIO

    def read(self, size: int) -> bytes:
        piece, self.header = self.header[:size], self.header[size:]
        return piece or self.rest.read(size)
