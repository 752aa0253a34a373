"""Finds the stretches in which a sound track holds no sound at all, as from a dead microphone."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from audio.samples import SAMPLE_RATE
from referee.media.file import MediaFile, SoundBlock
from referee.media.losses import SOUND, Loss

_SILENT_LEVEL = 1e-4  # This is three steps of 16 bits. The quietest room has more.
# A noise gate leaves nothing between words, so only a long silence shows that nothing is heard.
_LONG_S = 5.0
# A shorter one does if the track begins with it, or if the room's noise was unbroken up to it.
_LONG_AT_FIRST_S, _LONG_AFTER_NOISE_S = 3.0, 1.5
# A very short one does if it cuts into that noise, which a gate would have faded out.
_SHORT_S, _UNBROKEN_S, _NOISE_LEVEL = 0.045, 3.0, 5e-4
_SPEECH_LEVEL = 0.02  # A cut into a louder sound is damage, and the end of that word is lost.
_FADING_BLOCKS = 4  # A codec lets a muted sound die away over fewer.
_MARGIN_S = 0.3  # So much of a long silence is kept at each end, so that no word is cut.
_KEPT_BLOCKS = 1000  # Each end keeps so many, far more than a silence that is not lost has.


def audible(
    file: MediaFile, matters: Callable[[Loss], bool] = lambda _: True, microphone: int = 0
) -> Iterator[SoundBlock | Loss]:
    """Yields the file's sound, with a loss in place of each silence that no room would give.

    One that does not matter, such as between two turns, is left as it is.
    """
    for item in _with_silences_lost(file.sound_items(microphone), matters):
        if isinstance(item, Loss) and not item.path.name:
            item = replace(item, path=file.path, microphone=microphone)
        yield item


def _with_silences_lost(
    items: Iterable[SoundBlock | Loss], matters: Callable[[Loss], bool]
) -> Iterator[SoundBlock | Loss]:
    silence, sounding_since, has_sounded = _Silence(_LONG_AT_FIRST_S), None, False
    latest = deque[SoundBlock](maxlen=_FADING_BLOCKS)
    for item in items:
        if isinstance(item, SoundBlock) and np.abs(item.samples).max() <= _SILENT_LEVEL:
            silence.add(item)
            sounding_since = None
            continue
        yield from silence.ended(matters, is_to_the_end=False, is_all=False)
        yield item
        silence, has_sounded = _Silence(_LONG_S), True
        if isinstance(item, Loss):
            sounding_since = None
            continue
        sounding_since = item.t if sounding_since is None else sounding_since
        latest.append(item)
        if item.end - sounding_since >= _UNBROKEN_S and latest[0].samples.std() >= _NOISE_LEVEL:
            silence = _Silence(_LONG_AFTER_NOISE_S, item)
    yield from silence.ended(matters, is_to_the_end=True, is_all=not has_sounded)


def _last_level(block: SoundBlock) -> float:
    """Returns how loud the block's last millisecond of sound is, wherever in it that lies."""
    levels = np.abs(block.samples)
    last = np.flatnonzero(~(levels <= _SILENT_LEVEL))[-1]
    return float(levels[max(last - SAMPLE_RATE // 1000, 0) : last + 1].max())


class _Silence:
    """Collects silent blocks, which are a loss from `long_s` on. It keeps only a long run's ends.

    It comes `after` that block, if a room's noise was unbroken up to there.
    """

    def __init__(self, long_s: float, after: SoundBlock | None = None) -> None:
        self._long_s, self._after = long_s, after
        self._blocks: list[SoundBlock] = []

    def add(self, block: SoundBlock) -> None:
        self._blocks.append(block)
        if len(self._blocks) > 2 * _KEPT_BLOCKS:
            del self._blocks[_KEPT_BLOCKS]

    def ended(
        self, matters: Callable[[Loss], bool], is_to_the_end: bool, is_all: bool
    ) -> Sequence[SoundBlock | Loss]:
        items = list(self._with_its_loss(is_to_the_end, is_all))
        is_idle = any(isinstance(each, Loss) and not matters(each) for each in items)
        return self._blocks if is_idle else items

    def _with_its_loss(self, is_to_the_end: bool, is_all: bool) -> Iterator[SoundBlock | Loss]:
        if not (blocks := self._blocks):
            return
        since, until = blocks[0].t, blocks[-1].end
        may_be_a_dropout = not is_to_the_end and until - since >= _SHORT_S
        cut_level = _last_level(self._after) if self._after and may_be_a_dropout else 0.0
        if is_all or cut_level >= _NOISE_LEVEL:
            damaged = (since, until) if cut_level >= _SPEECH_LEVEL else None
            yield Loss(SOUND, since, until, damaged, is_to_the_end)
        elif until - since < self._long_s:
            yield from blocks
        else:
            head = [each for each in blocks if each.end <= since + _MARGIN_S and since]
            tail = [each for each in blocks if each.t >= until - _MARGIN_S and not is_to_the_end]
            yield from head
            lost_from, lost_to = head[-1].end if head else since, tail[0].t if tail else until
            yield Loss(SOUND, lost_from, lost_to, is_to_the_end=is_to_the_end)
            yield from tail
