"""Vosk takes dictation here: a word counts once it has stood in the partial result for a moment."""

import json
from collections.abc import Callable
from typing import Any

from audio.backends.vosk.grammar import UNKNOWN
from audio.samples import SAMPLE_RATE, Floats, as_pcm
from audio.speech import VOSK, ExpectedWords, HeardWord
from audio.thresholds import dictation as tuned
from audio.voice_activity import TalkFinder

# Vosk notices a pause only at the end of a piece.
_PIECE_SAMPLES = SAMPLE_RATE // 10


class VoskDictation:
    """It estimates the times of words in mid-phrase, since Vosk's own come over a second late."""

    name = VOSK

    def __init__(self, recogniser: Any, knows: Callable[[str], bool]) -> None:
        self._recogniser, self.knows = recogniser, knows
        self._talk = TalkFinder()
        self._now = self._skipped_to = self._earliest_start = 0.0
        self._ended: list[HeardWord] = []
        self._standing: list[tuple[str, float]] = []  # Each word has the time when it first showed.
        self._reported: list[str] = []

    def add(self, samples: Floats) -> None:
        self._now += len(samples) / SAMPLE_RATE
        self._talk.add(samples)
        final = []
        for start in range(0, len(samples), _PIECE_SAMPLES):
            if self._recogniser.AcceptWaveform(as_pcm(samples[start : start + _PIECE_SAMPLES])):
                final += self._timed_words(self._recogniser.Result())
        # After a final result, Vosk answers with an empty "text" instead.
        phrase = json.loads(self._recogniser.PartialResult()).get("partial", "")
        partial = [word for word in phrase.split() if word not in UNKNOWN]
        if not partial:
            self._earliest_start = max(self._earliest_start, self._now - tuned.UNNOTICED_SECONDS)
        if final or not partial:
            self._end_phrase(final)
        since = {(place, word): t for place, (word, t) in enumerate(self._standing)}
        self._standing = [(w, since.get((n, w), self._now)) for n, w in enumerate(partial)]

    def skip(self) -> None:
        self._ended, self._skipped_to = [], self._now
        self._reported = [word for word, _ in self._standing]

    def listen(self, expected: ExpectedWords, is_last: bool = False) -> list[HeardWord]:
        if is_last:
            self._end_phrase(self._timed_words(self._recogniser.FinalResult()))
        heard, self._ended = self._ended, []
        for word, since in self._standing[len(self._reported) :]:
            is_newest = len(self._reported) == len(self._standing) - 1
            wait = tuned.NEWEST_STANDS_SECONDS if is_newest else tuned.STANDS_SECONDS
            if self._now - since < wait:
                break
            start = max(since - tuned.SHOWS_AFTER_SECONDS - tuned.USUAL_WORD_SECONDS / 2, 0)
            end = start + tuned.USUAL_WORD_SECONDS
            heard.append(HeardWord(start, end, word, tuned.STANDING_CONFIDENCE))
            self._reported.append(word)
        return [each for each in heard if each.end > self._skipped_to and self._is_talk(each)]

    def _timed_words(self, result: str) -> list[HeardWord]:
        heard = [
            HeardWord(
                max(part["start"], self._earliest_start), part["end"], part["word"], part["conf"]
            )
            for part in json.loads(result).get("result", ())
            if part["word"] not in UNKNOWN
        ]
        self._earliest_start = max([self._earliest_start, *(each.end for each in heard)])
        return heard

    def _is_talk(self, word: HeardWord) -> bool:
        """Vosk finds words in noise, and the first would be taken for the speaker's voice."""
        start, end = word.start - tuned.TALK_SLACK_SECONDS, word.end + tuned.TALK_SLACK_SECONDS
        return any(began < end and start < ended for began, ended in self._talk.runs)

    def _end_phrase(self, words: list[HeardWord]) -> None:
        """Keep those of a phrase's final words that were not reported while it was under way."""
        for each in words:
            if each.word in self._reported:
                self._reported.remove(each.word)
            else:
                self._ended.append(each)
        self._standing, self._reported = [], []
