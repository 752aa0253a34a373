"""Vosk cannot hear a word that it lacks, so Whisper listens while a card has one."""

import math
from collections import deque

from audio.backends.vosk.dictation import VoskDictation
from audio.samples import SAMPLE_RATE, Floats
from audio.speech import VOSK, Dictation, ExpectedWords, HeardWord
from audio.thresholds import vosk_dictation as tuned


class VoskOrWhisper:
    """When the engine changes, the old one still reports the words of the old card."""

    name = VOSK

    def __init__(self, vosk: VoskDictation, whisper: Dictation) -> None:
        self._vosk, self._whisper = vosk, whisper
        self._now, self._changed_at = 0.0, -math.inf
        self._expected: dict[Dictation, ExpectedWords] = {}  # Each engine has its latest card.
        self._engine: Dictation | None = None
        self._reported = deque[tuple[Dictation, HeardWord]](maxlen=32)

    def add(self, samples: Floats) -> None:
        self._now += len(samples) / SAMPLE_RATE
        self._vosk.add(samples)
        self._whisper.add(samples)

    def skip(self) -> None:
        self._vosk.skip()
        self._whisper.skip()
        self._engine, self._changed_at = None, -math.inf

    def listen(self, expected: ExpectedWords, is_last: bool = False) -> list[HeardWord]:
        knows_card = all(self._vosk.knows(word.lower()) for word in expected.words)
        engines: tuple[Dictation, Dictation] = (self._vosk, self._whisper)
        engine, other = engines if knows_card else engines[::-1]
        if self._engine is other:
            self._changed_at = self._now
        self._engine, self._expected[engine], heard = engine, expected, []
        if self._now - self._changed_at < tuned.LISTENS_ON_SECONDS:
            until = self._changed_at + tuned.CHANGE_SLACK_SECONDS
            late = other.listen(self._expected[other], is_last)
            heard = self._report(other, [each for each in late if each.start < until])
        else:
            other.skip()
        return heard + self._report(engine, engine.listen(expected, is_last))

    def _report(self, engine: Dictation, words: list[HeardWord]) -> list[HeardWord]:
        """Leave out the words that the other engine has reported."""
        told = [word for teller, word in self._reported if teller is not engine]
        new = [word for word in words if not any(_is_same(word, each) for each in told)]
        self._reported += ((engine, word) for word in new)
        return new


def _is_same(word: HeardWord, told: HeardWord) -> bool:
    middle = (word.start + word.end) / 2
    is_near = abs(word.start - told.start) < tuned.SAME_WORD_SECONDS
    return (is_near and word.word == told.word) or told.start < middle < told.end
