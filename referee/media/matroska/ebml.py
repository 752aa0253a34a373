"""Reads the elements that a Matroska file is made of, and finds its clusters."""

import os
from dataclasses import dataclass
from typing import BinaryIO

EBML, CLUSTER, CHECKSUM, _TIMESTAMP = 0x1A45DFA3, 0x1F43B675, 0xBF, 0xE7
SIMPLE_BLOCK, BLOCK_GROUP = 0xA3, 0xA0
SCANNED_BYTES = 1 << 16
_TICK_S = 0.001


@dataclass(frozen=True)
class Cluster:
    t: float
    start: int
    first_block: int
    end: int


def cluster_from(file: BinaryIO, start: int, end: int) -> Cluster | None:
    """Returns the first cluster that begins between those places."""
    mark = CLUSTER.to_bytes(4)
    for offset in range(start, end, SCANNED_BYTES):
        file.seek(offset)
        data, place = file.read(min(SCANNED_BYTES, end - offset) + len(mark) - 1), -1
        while (place := data.find(mark, place + 1)) >= 0:
            if cluster := cluster_at(file, offset + place):
                return cluster
    return None


def cluster_at(file: BinaryIO, start: int) -> Cluster | None:
    """A picture may hold a cluster's mark by chance, but hardly with a time after it."""
    kind, inside, end = element(file, start)
    if kind != CLUSTER:
        return None
    kind, body, after = element(file, inside)
    if kind == CHECKSUM:
        kind, body, after = element(file, after)
    if kind != _TIMESTAMP or after - body > 8:
        return None
    return Cluster(int.from_bytes(read(file, body, after - body)) * _TICK_S, start, after, end)


def element(file: BinaryIO, start: int) -> tuple[int, int, int]:
    """Returns its kind, and where its body begins and ends. Leading zeros give a number's width."""
    head = read(file, start, 20)
    middle = 9 - head[0].bit_length()
    width = 9 - head[middle].bit_length()
    size = int.from_bytes(head[middle : middle + width]) & ((1 << 7 * width) - 1)
    return int.from_bytes(head[:middle]), start + middle + width, start + middle + width + size


def read(file: BinaryIO, start: int, count: int) -> bytes:
    """Zeros stand for what has not been written."""
    file.seek(min(start, os.fstat(file.fileno()).st_size))
    return file.read(count).ljust(count, b"\0")
