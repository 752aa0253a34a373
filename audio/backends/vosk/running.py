"""Vosk as people talk: a word is reported once it has stood in the partial result for a moment."""

from collections.abc import Callable

from audio.backends.vosk.dictation import PhraseDictation as Phrases
from audio.samples import SAMPLE_RATE, Floats
from audio.speech import VOSK, Expected, Heard
from audio.voice_activity import TalkFinder

_STANDS_S, _LAST_STANDS_S = 0.15, 0.35  # the last word may yet grow: "car", "carrot"
# A partial result has no times. A word shows in it about this long after its middle.
_SHOWS_AFTER_S, _USUAL_WORD_S = 0.3, 0.35
_STANDING_CONFIDENCE = 0.85
_TIME_SLACK_S = 0.3


class VoskDictation:
    name = VOSK

    def __init__(self, phrases: Phrases, knows: Callable[[str], bool]) -> None:
        self._phrases, self.knows = phrases, knows
        self._talk, self._now, self._skipped_to = TalkFinder(), 0.0, 0.0
        self._ended: list[Heard] = []
        self._standing: list[tuple[str, float]] = []
        self._reported: list[str] = []

    def add(self, samples: Floats) -> None:
        self._now += len(samples) / SAMPLE_RATE
        self._talk.add(samples)
        self._end_phrase(self._phrases.add(samples))
        standing = []
        for place, word in enumerate(self._phrases.so_far):
            was = self._standing[place : place + 1]
            standing.append(was[0] if was and was[0][0] == word else (word, self._now))
        self._standing = standing

    def skip(self) -> None:
        self._ended, self._skipped_to = [], self._now
        self._reported = [word for word, _ in self._standing]

    def listen(self, expected: Expected, is_last: bool = False) -> list[Heard]:
        if is_last:
            self._end_phrase(self._phrases.finish())
        heard, self._ended = self._ended, []
        for word, since in self._standing[len(self._reported) :]:
            is_newest = len(self._reported) == len(self._standing) - 1
            if self._now - since < (_LAST_STANDS_S if is_newest else _STANDS_S):
                break
            start = max(since - _SHOWS_AFTER_S - _USUAL_WORD_S / 2, 0)
            heard.append(Heard(start, start + _USUAL_WORD_S, word, _STANDING_CONFIDENCE))
            self._reported.append(word)
        return [each for each in heard if each.end > self._skipped_to and self._is_talk(each)]

    def _is_talk(self, word: Heard) -> bool:
        """Vosk finds words in noise, and the first would be taken for the speaker's voice."""
        start, end = word.start - _TIME_SLACK_S, word.end + _TIME_SLACK_S
        return any(began < end and start < ended for began, ended in self._talk.runs)

    def _end_phrase(self, words: list[Heard]) -> None:
        """Its final words may differ from those that were reported."""
        for each in words:
            if each.word in self._reported:
                self._reported.remove(each.word)
            else:
                self._ended.append(each)
        if words or not self._phrases.so_far:
            self._standing, self._reported = [], []
