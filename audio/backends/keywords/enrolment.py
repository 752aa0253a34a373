"""This module learns a table's own chant from a few takes of each word."""

from collections.abc import Sequence

import numpy as np

from audio.backends.keywords.listener import KeywordListener, LoneWord, lone_words
from audio.backends.keywords.network import WINDOW_SAMPLES, look_at
from audio.samples import SAMPLE_RATE, Floats
from audio.thresholds import chant as tuned

TAKES_A_WORD = 4
LONGEST_TAKE_SECONDS = 3.0
# Every word is then seen whole, with something after it, at least once.
_STRIDE_SAMPLES = _TAIL_SAMPLES = SAMPLE_RATE // 4
_REMEMBERED_WORDS = 12


def print_of(take: Floats) -> Floats | None:
    """Returns the print of the clearest lone word in a recording, if it has one."""
    take = take[: round(LONGEST_TAKE_SECONDS * SAMPLE_RATE)]
    padded = np.pad(take, (WINDOW_SAMPLES, _TAIL_SAMPLES))
    starts = range(len(padded) - WINDOW_SAMPLES, 2 * _STRIDE_SAMPLES, -_STRIDE_SAMPLES)
    windows = [padded[start:][:WINDOW_SAMPLES] for start in starts]
    words = [word for window in windows for word in lone_words(look_at(window), window, 0.0)]
    clearest = max(words, key=lambda word: word.ended * (word.end - word.start), default=None)
    return clearest.print if clearest else None


class ChantEnrolment:
    """It asks for one word at a time until enough takes agree, and passes over the others."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self._listener = KeywordListener(self)
        self._latest: dict[float, LoneWord] = {}
        self._said: list[LoneWord] = []
        self._earlier_prints: list[Floats] = []
        self.takes: dict[str, list[Floats]] = {}
        self.count = 0

    @property
    def wanted(self) -> str | None:
        """Returns the word to say now, of which it has `count` takes, or None when it is done."""
        return next((word for word in self._words if word not in self.takes), None)

    def add(self, samples: Floats) -> None:
        for heard in self._listener.add(samples):
            word = self._latest[heard.end]
            self._latest = {end: each for end, each in self._latest.items() if end > heard.end}
            is_old = any(word.print @ each > tuned.REPEAT_LIKENESS for each in self._earlier_prints)
            if self.wanted and word.ended >= tuned.TAKE_ENDED_CHANCE and not is_old:
                self._add_take(self.wanted, word)

    def name(self, word: LoneWord) -> None:
        self._latest[word.end] = word

    def learn(self, word: LoneWord, name: str) -> None:
        """This is never called, since an enrolment names no word."""

    def _add_take(self, name: str, word: LoneWord) -> None:
        self._said = [*self._said[-_REMEMBERED_WORDS:], word]
        prints = np.array([each.print for each in self._said])
        agree = prints @ prints.T > tuned.SAME_WORD_LIKENESS
        alike = np.flatnonzero(agree[agree.sum(axis=1).argmax()])
        self.count = len(alike)
        if self.count >= TAKES_A_WORD:
            usual = prints[alike].sum(axis=0)
            self._earlier_prints.append(usual / np.linalg.norm(usual))
            self.takes[name] = [self._said[each].sound for each in alike]
            self._said, self.count = [], 0
