"""Keeps the sound round each call in memory, so that the table can hear it again."""

import threading
from collections import deque

import numpy as np

from audio.samples import Floats, loud_enough
from referee.media.file import SoundBlock

Span = tuple[float, float]

_RECENT_S = 20.0  # A call may come this long after its sound began.
_MOST_CLIPS = 60


class CallSounds:
    """Any thread may use it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._recent: deque[SoundBlock] = deque()
        self._clips: dict[Span, list[SoundBlock]] = {}

    def add(self, block: SoundBlock) -> None:
        with self._lock:
            self._recent.append(block)
            while self._recent[0].end < block.t - _RECENT_S:
                self._recent.popleft()
            for span, blocks in self._clips.items():
                if _overlaps(block, span):
                    blocks.append(block)

    def keep(self, span: Span) -> None:
        """Keeps the sound of this span, whose end may be still to come."""
        with self._lock:
            self._clips.setdefault(span, [each for each in self._recent if _overlaps(each, span)])
            if len(self._clips) > _MOST_CLIPS:
                del self._clips[next(iter(self._clips))]

    def has(self, span: Span | None) -> bool:
        return span is not None and bool(self._clips.get(span))

    def clip(self, span: Span | None) -> Floats | None:
        """Returns as much of the span as has been heard, made loud enough for a laptop."""
        with self._lock:
            blocks = list(self._clips.get(span, ())) if span else []
        return loud_enough(np.concatenate([block.samples for block in blocks])) if blocks else None


def _overlaps(block: SoundBlock, span: Span) -> bool:
    return block.end > span[0] and block.t < span[1]
