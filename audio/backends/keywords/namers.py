"""A lone word is named in one of three ways: by training, by enrolled prints or by spelling."""

from collections import deque
from collections.abc import Mapping, Sequence

import numpy as np

from audio.backends.clips import ClipReading, Recogniser
from audio.backends.keywords.listener import LoneWord
from audio.backends.keywords.network import KNOWN_WORDS
from audio.samples import Floats
from audio.thresholds import chant as tuned


class ByPrint:
    """It compares a word with those that were enrolled, and with those heard since."""

    def __init__(self, words: Sequence[str], enrolled: Mapping[str, Sequence[Floats]]) -> None:
        self._words, self._enrolled = words, enrolled
        self._heard = {word: deque[Floats](maxlen=tuned.REMEMBERED_TAKES) for word in words}

    def name(self, word: LoneWord) -> ClipReading | None:
        odds = np.append(self._odds(word), 0)
        chances = np.exp(odds - np.logaddexp.reduce(odds))[:-1]
        confidence = float(chances.max()) ** tuned.CONFIDENCE_EXPONENT
        return ClipReading(self._words[chances.argmax()], confidence)

    def learn(self, word: LoneWord, name: str) -> None:
        self._heard[name].append(word.print)

    def _odds(self, word: LoneWord) -> Floats:
        """Returns each chant word's log odds against none. They are even if it has no takes."""
        odds = np.zeros(len(self._words), np.float32)
        for place, name in enumerate(self._words):
            if takes := [*self._enrolled.get(name, ()), *self._heard[name]]:
                usual = np.sum(takes, axis=0)
                likeness = word.print @ usual / np.linalg.norm(usual)
                odds[place] = tuned.LOG_ODDS_PER_LIKENESS * (likeness - tuned.SAME_WORD_LIKENESS)
        return odds


class ByTraining(ByPrint):
    """It names a chant of KNOWN_WORDS, mainly by the network's own opinion."""

    def _odds(self, word: LoneWord) -> Floats:
        return self._trained_odds(word) + tuned.FAMILIARITY_WEIGHT * super()._odds(word)

    def _trained_odds(self, word: LoneWord) -> Floats:
        trained = word.odds[[KNOWN_WORDS.index(name) for name in self._words]] - word.odds[-1]
        prior = tuned.CHANT_PRIOR_LOG_ODDS * any(self._heard.values())
        return np.asarray(trained + prior)


class BySpelling:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser

    def name(self, word: LoneWord) -> ClipReading | None:
        return self._recogniser.recognise(word.sound)

    def learn(self, word: LoneWord, name: str) -> None:
        """It has nothing to keep."""
