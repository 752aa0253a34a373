"""Vosk takes dictation here. Each word comes from a finished decoding, with its own confidence.

A partial result has neither times nor confidences, and Vosk by itself finishes only after a long
pause. So a partial result only says when to look: Vosk is made to finish, the words that are whole
are reported, and it starts again a little before the rest.
"""

from collections import Counter, deque
from collections.abc import Callable
from dataclasses import replace

from audio.backends.vosk.decoding import VoskDecoding
from audio.loudness import Loudness
from audio.samples import Floats
from audio.sound_buffer import SoundBuffer
from audio.speech import VOSK, ExpectedWords, HeardWord
from audio.thresholds import vosk_dictation as tuned
from audio.thresholds.chant import SURE_CONFIDENCE
from audio.thresholds.dictation import NOISY_DB
from audio.voice_activity import TalkFinder

_KEPT_SECONDS = 10.0


class VoskDictation:
    name = VOSK

    def __init__(self, decoding: VoskDecoding, knows: Callable[[str], bool]) -> None:
        self._decoding, self.knows = decoding, knows
        self._sound, self._talk = SoundBuffer(_KEPT_SECONDS), TalkFinder()
        self._loudness = Loudness()
        self._done_to = 0.0  # No sound before this is decoded again.
        self._looked_at = 0.0
        self._reported = deque[HeardWord](maxlen=16)

    def add(self, samples: Floats) -> None:
        self._sound.add(samples)
        self._talk.add(samples)
        self._loudness.add(samples)

    def skip(self) -> None:
        self._decoding.finish()
        self._done_to = self._sound.now

    def listen(self, expected: ExpectedWords, is_last: bool = False) -> list[HeardWord]:
        now, runs = self._sound.now, [run for run in self._talk.runs if run[1] > self._done_to]
        if not runs:
            return []
        if not self._decoding.is_under_way:
            began = max(runs[0][0], now - _KEPT_SECONDS)
            self._done_to = max(self._done_to, began - tuned.LEAD_SECONDS)
            self._looked_at = max(self._looked_at, began)
            self._decoding.begin(self._done_to)
        self._decoding.add(self._sound.between(self._decoding.heard_to, now))
        if is_last or now - runs[-1][1] >= tuned.PAUSE_SECONDS:
            words, self._done_to = self._finish(), now if is_last else runs[-1][1]
            return self._report(self._new(words), expected)
        awaited = self._awaited(expected)
        wait = tuned.LOOK_AGAIN_SECONDS if awaited else tuned.LOOK_EVERY_SECONDS
        return self._report(self._look(awaited), expected) if now - self._looked_at >= wait else []

    def _awaited(self, expected: ExpectedWords) -> set[str]:
        """Returns the words of the partial result that matter, and have not been reported."""
        told = Counter(each.word for each in self._reported if _middle(each) > self._done_to)
        partial = Counter(self._decoding.partial())
        return {
            word for word, count in partial.items() if count > told[word] and expected.matters(word)
        }

    def _look(self, awaited: set[str]) -> list[HeardWord]:
        """Returns the new words that are whole while the talk goes on."""

        def is_whole(word: HeardWord) -> bool:
            is_sure = word.word in awaited and word.confidence >= SURE_CONFIDENCE
            return now - word.end >= (tuned.SURE_WAIT_SECONDS if is_sure else tuned.WAIT_SECONDS)

        now = self._looked_at = self._sound.now
        new = self._new(words := self._finish())
        whole = max((place + 1 for place, word in enumerate(new) if is_whole(word)), default=0)
        # The next decoding starts between two words, since Vosk would misread half of one.
        latest = min([now - tuned.WAIT_SECONDS, *(word.start for word in new[whole:])])
        edges = (self._done_to, *(word.end for word in words))
        edge = next((each for each in edges if each >= latest - tuned.CONTEXT_SECONDS), latest)
        self._done_to = max(self._done_to, min(edge, latest))
        return new[:whole]

    def _finish(self) -> list[HeardWord]:
        words = filter(self._is_talk, self._decoding.finish())
        return [replace(each, confidence=each.confidence * tuned.MOST_CONFIDENCE) for each in words]

    def _is_talk(self, word: HeardWord) -> bool:
        """Vosk finds words in noise, and the first would be taken for the speaker's voice."""
        start, end = word.start - tuned.TALK_SLACK_SECONDS, word.end + tuned.TALK_SLACK_SECONDS
        return any(began < end and start < ended for began, ended in self._talk.runs)

    def _new(self, words: list[HeardWord]) -> list[HeardWord]:
        """Returns the words after the last one reported, whose end Vosk may now put elsewhere."""
        if not self._reported:
            return words
        last = self._reported[-1]
        later = (each for each in words if _middle(each) > last.end)
        new = (each for each in later if each.word != last.word or each.start > _middle(last))
        return [replace(each, start=max(each.start, last.end)) for each in new]

    def _report(self, words: list[HeardWord], expected: ExpectedWords) -> list[HeardWord]:
        self._reported += words
        heard = map(self._against_background, words)
        return [self._checked(each) if expected.matters(str(each.word)) else each for each in heard]

    def _against_background(self, word: HeardWord) -> HeardWord:
        if self._loudness.above_background_db(word.start, word.end) >= NOISY_DB:
            return word
        return replace(word, confidence=min(word.confidence, tuned.DOUBTED_CONFIDENCE), noisy=True)

    def _checked(self, word: HeardWord) -> HeardWord:
        """A word stays firm only if a second decoding, from another start, is sure of it too."""
        if word.confidence < SURE_CONFIDENCE:
            return word
        start = word.start - tuned.CHECK_LEAD_SECONDS
        self._decoding.begin(start)
        self._decoding.add(
            self._sound.between(start, min(word.end + tuned.WAIT_SECONDS, self._sound.now))
        )
        again = (each for each in self._finish() if each.start < _middle(word) < each.end)
        found = max((each.confidence for each in again if each.word == word.word), default=0.0)
        return replace(word, confidence=min(word.confidence, max(found, tuned.DOUBTED_CONFIDENCE)))


def _middle(word: HeardWord) -> float:
    return (word.start + word.end) / 2
