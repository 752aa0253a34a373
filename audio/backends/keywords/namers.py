"""Three ways to name a lone word: it is known to the network, was enrolled, or is only spelt."""

from collections import deque
from collections.abc import Mapping, Sequence

import numpy as np

from audio.backends.clips import ClipReading, Recogniser
from audio.backends.keywords.listener import MODESTY, LoneWord
from audio.backends.keywords.network import KNOWN_WORDS
from audio.samples import Floats

# Prints of one word in two voices are mostly more alike than this, and those of two words less.
SAME_WORD_LIKENESS = 0.45
# The odds of being the same word, as a natural logarithm, for each unit of likeness.
ODDS_A_LIKENESS = 18.0
# How much these players' own way of saying a known word counts beside the network's opinion.
FAMILIARITY_WEIGHT = 0.25
# Half of the lone words in training are of no chant, and at a chanting table few are.
CHANT_PRIOR_ODDS = 1.0
# Two for each of eight players.
REMEMBERED_TAKES = 16


class ByPrint:
    """Compares a word with those that were enrolled, and with those heard since."""

    def __init__(self, words: Sequence[str], enrolled: Mapping[str, Sequence[Floats]]) -> None:
        self._words, self._enrolled = words, enrolled
        self._heard = {word: deque[Floats](maxlen=REMEMBERED_TAKES) for word in words}

    def name(self, word: LoneWord) -> ClipReading | None:
        odds = np.append(self._odds(word), 0)
        chances = np.exp(odds - np.logaddexp.reduce(odds))[:-1]
        return ClipReading(self._words[chances.argmax()], float(chances.max()) ** MODESTY)

    def learn(self, word: LoneWord, name: str) -> None:
        self._heard[name].append(word.print)

    def _odds(self, word: LoneWord) -> Floats:
        """Of each chant word against none of them. They are even for one with no takes."""
        odds = np.zeros(len(self._words), np.float32)
        for place, name in enumerate(self._words):
            if takes := [*self._enrolled.get(name, ()), *self._heard[name]]:
                usual = np.sum(takes, axis=0)
                likeness = word.print @ usual / np.linalg.norm(usual)
                odds[place] = ODDS_A_LIKENESS * (likeness - SAME_WORD_LIKENESS)
        return odds


class ByTraining(ByPrint):
    """For a chant of KNOWN_WORDS."""

    def _odds(self, word: LoneWord) -> Floats:
        return self._trained_odds(word) + FAMILIARITY_WEIGHT * super()._odds(word)

    def _trained_odds(self, word: LoneWord) -> Floats:
        trained = word.odds[[KNOWN_WORDS.index(name) for name in self._words]] - word.odds[-1]
        prior = CHANT_PRIOR_ODDS * any(self._heard.values())
        return np.asarray(trained + prior)


class BySpelling:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser

    def name(self, word: LoneWord) -> ClipReading | None:
        return self._recogniser.recognise(word.sound)

    def learn(self, word: LoneWord, name: str) -> None:
        """It has nothing to keep."""
