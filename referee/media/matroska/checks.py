"""Finds the damaged stretches of a Matroska file, which FFmpeg would pass over in silence."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from referee.media.matroska import ebml
from referee.media.matroska.ebml import Cluster, cluster_at, cluster_from, element, read

_INFO, _TRACKS, _CONTENTS, _INDEX = 0x1549A966, 0x1654AE6B, 0x114D9B74, 0x1C53BB6B
_TAGS, _CHAPTERS, _ATTACHMENTS, _PADDING = 0x1254C367, 0x1043A770, 0x1941A469, 0xEC
_BESIDE_CLUSTERS = (_INFO, _TRACKS, _CONTENTS, _INDEX, _TAGS, _CHAPTERS, _ATTACHMENTS, _PADDING)
_POSITION, _PREVIOUS_SIZE, _SILENT = 0xA7, 0xAB, 0x5854
_IN_A_CLUSTER = (ebml.SIMPLE_BLOCK, ebml.BLOCK_GROUP, _POSITION, _PREVIOUS_SIZE, _SILENT, _PADDING)
_NO_LENGTH = b"\xff"  # A stream may write this. Its longer form passes for a vast length.
_LONGEST_HEAD_BYTES = 32
_CHECKED_BYTES = 1 << 20


def damaged_stretches(path: Path) -> list[tuple[float, float | None]]:
    """Returns them on the file's clock, with None for the file's end. A mere cut is not damage."""
    stretches: list[tuple[float, float | None]] = []
    with path.open("rb") as file:
        if element(file, 0)[0] != ebml.EBML:
            return []
        since = None
        for t, is_whole in _clusters(file, path.stat().st_size):
            if is_whole and since is not None:
                stretches.append((since, t))
            since = None if is_whole else t if since is None else since
    return stretches if since is None else [*stretches, (since, None)]


def _clusters(file: BinaryIO, size: int) -> Iterator[tuple[float, bool]]:
    """Yields when each begins, and whether it is whole. Lost ones follow the last that is found."""
    cluster = cluster_from(file, 0, size)
    if cluster and not _follows_the_header(file, cluster):
        yield 0.0, False
    while cluster:
        is_open = read(file, cluster.start + 4, 1) == _NO_LENGTH and not _checksum(file, cluster)
        # It is cut off, unless its length is damaged or unstated.
        if is_open or cluster.end > size:
            following = cluster_from(file, cluster.first_block, size)
            is_whole = following is None or (
                _checksum(file, cluster) is None and _blocks_reach(file, cluster, following)
            )
        elif is_whole := _is_whole(file, cluster):
            following = cluster_at(file, cluster.end) or cluster_from(file, cluster.end, size)
            is_whole = _is_followed_directly(file, cluster, following, size)
        else:
            following = cluster_from(file, cluster.first_block, size)
        yield cluster.t, is_whole
        cluster = following


def _follows_the_header(file: BinaryIO, first: Cluster) -> bool:
    place = element(file, element(file, 0)[2])[1]
    while place < first.start and (part := element(file, place))[0] in _BESIDE_CLUSTERS:
        place = part[2]
    return place == first.start


def _is_followed_directly(
    file: BinaryIO, cluster: Cluster, following: Cluster | None, size: int
) -> bool:
    if following and following.start == cluster.end:
        return True
    is_cut_in_a_head = following is None and size - cluster.end < _LONGEST_HEAD_BYTES
    return is_cut_in_a_head or element(file, cluster.end)[0] in _BESIDE_CLUSTERS


def _checksum(file: BinaryIO, cluster: Cluster) -> tuple[int, int] | None:
    """Returns the stated checksum, if there is one, and where the bytes that it covers begin."""
    kind, body, after = element(file, element(file, cluster.start)[1])
    return (int.from_bytes(read(file, body, 4), "little"), after) if kind == ebml.CHECKSUM else None


def _blocks_end(file: BinaryIO, cluster: Cluster, limit: int) -> int:
    """Returns where the chain of its blocks ends. Each block tells how far it is to the next."""
    place = cluster.first_block
    while place < limit and (part := element(file, place))[0] in _IN_A_CLUSTER:
        place = part[2]
    return place


def _blocks_reach(file: BinaryIO, cluster: Cluster, following: Cluster) -> bool:
    end = _blocks_end(file, cluster, following.start)
    return end == following.start or element(file, end)[0] in _BESIDE_CLUSTERS


def _is_whole(file: BinaryIO, cluster: Cluster) -> bool:
    if (checksum := _checksum(file, cluster)) is None:
        return _blocks_end(file, cluster, cluster.end) == cluster.end
    (stated, start), found = checksum, 0
    for place in range(start, cluster.end, _CHECKED_BYTES):
        found = zlib.crc32(read(file, place, min(_CHECKED_BYTES, cluster.end - place)), found)
    return found == stated
