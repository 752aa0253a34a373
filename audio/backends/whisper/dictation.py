"""Whisper takes dictation here: it keeps transcribing the latest talk, and reports what holds."""

import math
from collections import deque
from dataclasses import dataclass, replace
from itertools import pairwise

from audio.backends.whisper.near_misses import chance, chance_of, near_misses
from audio.backends.whisper.transcriber import Transcriber, Transcript, WrittenWord
from audio.samples import Floats
from audio.sound_buffer import SoundBuffer
from audio.speech import WHISPER, ExpectedWords, HeardWord
from audio.thresholds import dictation as tuned
from audio.voice_activity import TalkFinder

_KEPT_SECONDS = 10.0


@dataclass(frozen=True)
class _PendingWord:
    text: str
    start: float
    end: float
    log_chance: float = 0.0

    @property
    def has_no_time(self) -> bool:
        return self.end - self.start < tuned.SHORTEST_WORD_SECONDS

    def is_same(self, other: "_PendingWord") -> bool:
        return self.text == other.text and abs(self.start - other.start) < tuned.SAME_WORD_SECONDS


_Found = dict[
    int, tuple[_PendingWord, float]
]  # A place in a transcript has a word and its confidence.


class WhisperDictation:
    name = WHISPER

    def __init__(self, transcriber: Transcriber) -> None:
        self._transcriber = transcriber
        self._sound, self._talk = SoundBuffer(_KEPT_SECONDS), TalkFinder()
        self._clip_start = self._looked_at = self._skipped_to = 0.0
        self._done_to = 0.0  # All talk before this has had its last look.
        self._review_after = math.inf  # The next review is due after a pause of this length.
        self._last_words: list[_PendingWord] = []
        self._reported = deque[_PendingWord](maxlen=32)
        self._tried = deque[_PendingWord](maxlen=32)

    def add(self, samples: Floats) -> None:
        self._sound.add(samples)
        self._talk.add(samples)

    def skip(self) -> None:
        self._skipped_to = self._done_to = self._looked_at = self._sound.now
        self._last_words, self._review_after = [], math.inf

    def listen(self, expected: ExpectedWords, is_last: bool = False) -> list[HeardWord]:
        heard = self._catch_up(expected) + self._look_if_due(expected, is_last)
        pause = self._sound.now - self._done_to
        is_due = pause >= self._review_after and not (self._talk.is_on or self._open_runs)
        is_buzzer_waiting = any(expected.matters(str(each.word)) for each in heard)
        if (is_due and not is_buzzer_waiting) or (is_last and self._review_after < math.inf):
            again = tuned.REVIEW_AGAIN_SECONDS
            self._review_after = again if pause < again else math.inf
            heard += self._review(expected)
        return heard

    @property
    def _open_runs(self) -> list[tuple[float, float]]:
        runs = (run for run in self._talk.runs if run[1] > self._done_to)
        return [(max(began, self._done_to), ended) for began, ended in runs]

    def _catch_up(self, expected: ExpectedWords) -> list[HeardWord]:
        """Give a last look to talk that ended, with its pause, during a slow look."""
        runs = self._open_runs
        pauses = ((one[1], other[0]) for one, other in pairwise(runs))
        ends = [start for start, end in pauses if end - start >= tuned.HANDOVER_SECONDS]
        if not ends:
            return []
        began, ended, heard = runs[0][0], ends[-1], []
        if ended - began >= tuned.SHORTEST_TALK_SECONDS:
            heard = self._look(expected, began, ended + tuned.TAIL_SECONDS, is_final=True)
        self._done_to = ended
        return heard

    def _look_if_due(self, expected: ExpectedWords, is_last: bool) -> list[HeardWord]:
        runs, now = self._open_runs, self._sound.now
        if not runs:
            return []
        began, ended = runs[0][0], runs[-1][1]
        is_final = is_last or (not self._talk.is_on and now - ended >= tuned.TAIL_SECONDS)
        is_awaited = any(self._is_wanted(word, expected) for word in self._last_words[-2:])
        wait = tuned.LOOK_AGAIN_SECONDS if is_awaited else tuned.LOOK_EVERY_SECONDS
        is_due = now - self._looked_at >= wait and now - began >= tuned.FIRST_LOOK_SECONDS
        is_long_enough, heard = ended - began >= tuned.SHORTEST_TALK_SECONDS, []
        if is_long_enough and (is_final or (is_due and self._talk.is_on)):
            heard = self._look(expected, began, now, is_final)
        self._done_to = ended if is_final else self._done_to
        return heard

    def _choose_start(self, began: float, now: float) -> None:
        """Start a new clip at each pause: in a clip with two voices, Whisper leaves one out."""
        self._clip_start = max(self._clip_start, began - tuned.LEAD_SECONDS, self._done_to)
        if now - self._clip_start > (longest := tuned.LONGEST_CLIP_SECONDS):
            reported_to = max((word.end for word in self._reported), default=0.0)
            least_cut = now - longest + tuned.SHORTEST_CUT_SECONDS
            latest = max(reported_to - tuned.CONTEXT_SECONDS, least_cut)
            edges = (word.end for word in self._last_words if now - word.end < longest)
            self._clip_start = max((edge for edge in edges if edge <= latest), default=latest)

    def _look(
        self, expected: ExpectedWords, began: float, until: float, is_final: bool
    ) -> list[HeardWord]:
        self._choose_start(began, until)
        self._looked_at, self._review_after = until, 0.0
        transcript, words = self._transcribe(self._clip_start, until)
        first = ready = self._first_new(words)
        while ready < len(words) and (is_final or self._is_ready(words, ready)):
            ready += 1
        # With more of the sentence, Whisper may hear a word that it first got wrong.
        found = {
            place: _with_confidence(word)
            for place, word in enumerate(words[:ready])
            if place >= first
            or (self._is_wanted(word, expected) and (is_final or self._is_steady(word)))
        }
        self._fix_near_misses(found, transcript, words[:ready], expected, is_final)
        self._last_words = words
        return self._report(found, words)

    def _review(self, expected: ExpectedWords) -> list[HeardWord]:
        """Hear a halting sentence again as a whole, and return new words that matter."""
        start = self._done_to
        for began, ended in reversed(self._talk.runs):
            is_too_old = self._sound.now - began > tuned.LONGEST_REVIEW_SECONDS
            if is_too_old or start - ended > tuned.LONGEST_HALT_SECONDS:
                break
            start = began
        start = max(start - tuned.LEAD_SECONDS, self._skipped_to)
        if start > self._clip_start - tuned.LEAD_SECONDS or not expected.words:
            return []
        transcript, words = self._transcribe(start, self._sound.now)
        found = {
            n: _with_confidence(w) for n, w in enumerate(words) if self._is_wanted(w, expected)
        }
        self._fix_near_misses(found, transcript, words, expected, is_final=True)
        # Its times are rougher, so a guesser's word could come again as the speaker's.
        told = {word.text for word in self._reported if word.end > start}
        doubtful = {n for n, (word, _) in found.items() if word.text in told or word.has_no_time}
        return self._report({n: each for n, each in found.items() if n not in doubtful}, words)

    def _transcribe(self, start: float, end: float) -> tuple[Transcript, list[_PendingWord]]:
        def timed(word: WrittenWord) -> _PendingWord:
            span = self._talk.within(start + word.start, start + word.end)
            return _PendingWord(word.text.lower(), *span, word.log_chance)

        transcript = self._transcriber.transcribe(self._sound.between(start, end))
        return transcript, [timed(word) for word in transcript.words]

    def _report(self, found: _Found, written: list[_PendingWord]) -> list[HeardWord]:
        heard, timed = [], {word.text for word in written if not word.has_no_time}
        for _, (word, confidence) in sorted(found.items()):
            apart = [abs(word.start - e.start) for e in self._reported if e.text == word.text]
            is_copy = word.has_no_time and (bool(apart) or word.text in timed)
            if not is_copy and all(each >= tuned.SAME_START_SECONDS for each in apart):
                self._reported.append(word)
                heard.append(HeardWord(word.start, word.end, word.text, confidence))
        return heard

    def _first_new(self, words: list[_PendingWord]) -> int:
        if not self._reported:
            return 0
        last = max(self._reported, key=lambda word: word.end)
        again = [place for place, word in enumerate(words) if word.is_same(last)]
        if again and last.end > self._clip_start:
            return min(again, key=lambda place: abs(words[place].start - last.start)) + 1
        return sum(word.start + word.end < 2 * last.end for word in words)

    def _is_ready(self, words: list[_PendingWord], place: int) -> bool:
        since = self._sound.now - words[place + 1].start if place + 1 < len(words) else 0.0
        is_steady = self._is_steady(words[place])
        return since >= (tuned.STEADY_WAIT_SECONDS if is_steady else tuned.UNSTEADY_WAIT_SECONDS)

    def _is_steady(self, word: _PendingWord) -> bool:
        return word.log_chance > tuned.STEADY_LOG_CHANCE or any(map(word.is_same, self._last_words))

    def _is_wanted(self, word: _PendingWord, expected: ExpectedWords) -> bool:
        """Returns whether the word matters, is recent and has not been reported."""
        is_recent = self._sound.now - word.end < tuned.REVISED_SECONDS
        is_told = any(map(word.is_same, self._reported))
        return is_recent and not is_told and expected.matters(word.text)

    def _fix_near_misses(
        self,
        found: _Found,
        transcript: Transcript,
        ready: list[_PendingWord],
        expected: ExpectedWords,
        is_final: bool,
    ) -> None:
        """Put the near misses that pass in the place of what was written."""
        tries = 0
        needed = tuned.LEAST_NEAR_MISS_CHANCE if is_final else tuned.EARLY_NEAR_MISS_CHANCE
        for miss in near_misses(transcript, expected):
            if miss.places.stop > len(ready) or tries == tuned.MOST_NEAR_MISSES_PER_LOOK:
                continue
            pieces = [ready[place] for place in miss.places]
            word = _PendingWord(miss.word, pieces[0].start, pieces[-1].end)
            trial = replace(word, text=" ".join([word.text, *(each.text for each in pieces)]))
            is_tried = not is_final and any(map(trial.is_same, self._tried))
            if is_tried or not self._is_wanted(word, expected):
                continue
            tries += 1
            self._tried.append(trial)
            confidence = chance_of(miss, transcript, self._transcriber, expected)
            if confidence >= needed:
                for place in miss.places:
                    found.pop(place, None)
                found[miss.places.start] = word, confidence


def _with_confidence(word: _PendingWord) -> tuple[_PendingWord, float]:
    return word, chance(word.log_chance + tuned.CHOSEN_LOG_ODDS)
