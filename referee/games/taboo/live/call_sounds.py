"""Keeps the sound round each call in memory, so that the table can hear it again."""

import math
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from audio.samples import Floats, loud_enough
from referee.media.decoding.mono import GAP_S
from referee.media.file import SoundBlock
from referee.media.microphones import laid_out, mixed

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
        if not blocks:
            return None
        start, end = min(block.t for block in blocks), max(block.end for block in blocks)
        sound = mixed(
            laid_out(_end_to_end(each for each in blocks if each.microphone == number), start, end)
            for number in {block.microphone for block in blocks}
        )
        return None if sound is None else loud_enough(sound)


def _end_to_end(blocks: Iterable[SoundBlock]) -> Iterator[SoundBlock]:
    """A live block's stamp is a little off, and the gaps would click."""
    end = -math.inf
    for block in blocks:
        joined = replace(block, t=end) if abs(block.t - end) < GAP_S else block
        end = joined.end
        yield joined


def _overlaps(block: SoundBlock, span: Span) -> bool:
    return block.end > span[0] and block.t < span[1]
