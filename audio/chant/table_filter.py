"""This filter keeps the words of this table, and marks where one may have been lost."""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace

from audio.loudness import Loudness
from audio.samples import SAMPLE_RATE, Floats
from audio.speech import HeardWord, Listener
from audio.thresholds import chant as tuned
from engine.events import Din, Word


class TableFilter:
    """It wraps an engine's listener, for unbroken sound that starts at time 0.

    `names` gives a special card's name for each way to say it.
    """

    def __init__(self, listener: Listener, names: Mapping[str, str]) -> None:
        self.listener, self._names = listener, names
        self._loudness = Loudness()
        self._words = deque[HeardWord](maxlen=8)
        self._samples = self._slices = 0
        self._din_at = -tuned.DIN_EVERY_SECONDS

    @property
    def settled(self) -> float:
        return self.listener.settled

    def add(self, samples: Floats) -> list[Word | Din]:
        events: list[Word | Din] = []
        for start in range(0, len(samples), SAMPLE_RATE):  # Levels are kept only for seconds.
            piece = samples[start : start + SAMPLE_RATE]
            self._samples += len(piece)
            self._loudness.add(piece)
            events += self._filter(self.listener.add(piece))
        return events

    def finish(self) -> list[Word | Din]:
        return self._filter(self.listener.finish())

    def _filter(self, heard: list[HeardWord]) -> list[Word | Din]:
        events: list[Word | Din] = []
        for each in heard:
            # A name's first syllable may come before the start that it was given.
            lead = tuned.NAME_MARGIN_SECONDS if each.word in self._names else 0.0
            events += self._dins_until(each.start - lead)
            span = min(each.start, each.end - tuned.VOWEL_WITHIN_SECONDS), each.end
            faintness_db = self._loudness.below_players_db(*span)
            if faintness_db > tuned.FAINTEST_PLAYER_DB or not self._loudness.may_hold_a_word(*span):
                continue
            if each.word is None:
                events += self._din(each.start) if faintness_db < tuned.DOUBTFUL_DB else []
                continue
            # A special card's name is often shouted, and would make the chant seem faint.
            if each.confidence >= tuned.PLAYER_CONFIDENCE and each.word not in self._names:
                self._loudness.note_player(*span)
            limit = tuned.DOUBTFUL_CONFIDENCE if faintness_db > tuned.DOUBTFUL_DB else 1.0
            word = self._names.get(each.word, each.word)
            events.append(Word(each.start, word, round(min(each.confidence, limit), 2)))
            self._words.append(replace(each, start=each.start - lead))
        return events + self._dins_until(min(self.settled, self._samples / SAMPLE_RATE))

    def _dins_until(self, until: float) -> list[Din]:
        """Returns the new dins, each timed at its slice's end so that no ruling has to wait."""
        dins = []
        while (end := (self._slices + 1) * tuned.DIN_SLICE_SECONDS) <= until - tuned.BREATH_SECONDS:
            start, self._slices = end - tuned.DIN_SLICE_SECONDS, self._slices + 1
            if not self._overlaps_a_word(start, end) and self._loudness.may_hold_a_word(start, end):
                dins += self._din(end + tuned.BREATH_SECONDS)
        return dins

    def _overlaps_a_word(self, start: float, end: float) -> bool:
        return any(
            word.start < end and start < word.end + tuned.ECHO_SECONDS for word in self._words
        )

    def _din(self, t: float) -> list[Din]:
        if t < self._din_at + tuned.DIN_EVERY_SECONDS:
            return []
        self._din_at = t
        return [Din(t)]
