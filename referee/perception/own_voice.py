"""Keeps the referee's own voice from the detectors, by the stretches in which it may be heard."""

import threading
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from operator import itemgetter

import numpy as np

from audio.samples import SAMPLE_RATE
from engine.events import Speech
from referee.media.file import SoundBlock
from referee.perception.room_tone import RoomTone

Stretch = tuple[float, float]

# A word that starts so shortly before a stretch may have lost its end, as "carrot" becomes "car".
# One that seems to start just after it may be the end of another, as "taco" becomes "goat".
_CUT_BEFORE_S, _CUT_AFTER_S = 0.5, 0.4


class _Cleared(SoundBlock):
    """The voice has been taken out of this block, which may come by again after a prefetch."""


class OwnVoice:
    """It goes by the time at which sound was captured, so a microphone may deliver it late.

    Any thread may add to it while another reads.
    """

    def __init__(self, commands: Iterable[object] = ()) -> None:
        self._untils = {each.at: each.until for each in commands if isinstance(each, Speech)}
        self._stretches = _merged(self._untils.items())
        self._room_tones = defaultdict[int, RoomTone](RoomTone)
        self._adding = threading.Lock()

    def add(self, speech: Speech) -> None:
        self.add_unheard(speech.at, speech.until)

    def add_unheard(self, since: float, until: float) -> None:
        """Sound that never came cuts words and hides thuds, just as the voice does."""
        with self._adding:
            self._untils[since] = until
            self._stretches = _merged(self._untils.items())

    def between(self, start: float, end: float) -> list[Stretch]:
        """Returns the whole of each stretch that overlaps these times."""
        stretches = self._stretches
        first = bisect_right(stretches, start, key=itemgetter(1))
        return stretches[first : bisect_right(stretches, end, key=itemgetter(0))]

    def may_have_cut(self, word_t: float) -> bool:
        return bool(self.between(word_t - _CUT_AFTER_S, word_t + _CUT_BEFORE_S))

    def may_have_hidden_the_start(self, word_t: float) -> bool:
        return bool(self.between(word_t - _CUT_AFTER_S, word_t))

    def taken_out_of(self, block: SoundBlock) -> SoundBlock:
        """Give it each microphone's blocks in order."""
        if isinstance(block, _Cleared):
            return block
        samples, room_tone = block.samples, self._room_tones[block.microphone]
        if stretches := self.between(block.t, block.end):
            samples, times = samples.copy(), block.t + np.arange(len(samples)) / SAMPLE_RATE
            for start, end in stretches:
                is_covered = (start <= times) & (times < end)
                samples[is_covered] = room_tone.take(int(is_covered.sum()))
        else:
            room_tone.hear(samples)
        return _Cleared(block.t, samples, block.microphone)


def _merged(stretches: Iterable[Stretch]) -> list[Stretch]:
    merged: list[Stretch] = []
    for start, end in sorted(stretches):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(merged[-1][1], end)
        elif start < end:
            merged.append((start, end))
    return merged
