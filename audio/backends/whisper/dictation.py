"""Whisper as people talk: it keeps looking at the latest seconds, and reports what holds."""

import math
from collections import deque
from dataclasses import dataclass, replace
from itertools import pairwise

from audio.backends.whisper.near_misses import chance, chance_of, near_misses
from audio.backends.whisper.transcriber import Transcriber, Transcript, Written
from audio.samples import Floats
from audio.sound_buffer import SoundBuffer
from audio.speech import WHISPER, Expected, Heard
from audio.thresholds import dictation as tuned
from audio.voice_activity import TalkFinder

_KEPT_SECONDS = 10.0


@dataclass(frozen=True)
class _Word:
    text: str
    start: float
    end: float
    log_chance: float = 0.0

    @property
    def is_hollow(self) -> bool:
        return self.end - self.start < tuned.SHORTEST_WORD_SECONDS

    def is_same(self, other: "_Word") -> bool:
        return self.text == other.text and abs(self.start - other.start) < tuned.SAME_WORD_SECONDS


_Found = dict[int, tuple[_Word, float]]  # by place in a transcript, with how sure each is


class WhisperDictation:
    name = WHISPER

    def __init__(self, transcriber: Transcriber) -> None:
        self._transcriber = transcriber
        self._tape, self._talk = SoundBuffer(_KEPT_SECONDS), TalkFinder()
        self._clip_start = self._looked_at = self._skipped_to = 0.0
        self._done_to = 0.0  # all talk before it has had its last look
        self._review_after = math.inf  # so long a pause
        self._earlier: list[_Word] = []
        self._reported = deque[_Word](maxlen=32)
        self._tried = deque[_Word](maxlen=32)

    def add(self, samples: Floats) -> None:
        self._tape.add(samples)
        self._talk.add(samples)

    def skip(self) -> None:
        self._skipped_to = self._done_to = self._looked_at = self._tape.now
        self._earlier, self._review_after = [], math.inf

    def listen(self, expected: Expected, is_last: bool = False) -> list[Heard]:
        heard = self._catch_up(expected) + self._follow(expected, is_last)
        pause = self._tape.now - self._done_to
        is_due = pause >= self._review_after and not (self._talk.is_on or self._open_runs)
        is_buzzer_waiting = any(expected.matters(str(each.word)) for each in heard)
        if (is_due and not is_buzzer_waiting) or (is_last and self._review_after < math.inf):
            self._review_after = (
                tuned.REVIEW_AGAIN_SECONDS if pause < tuned.REVIEW_AGAIN_SECONDS else math.inf
            )
            heard += self._review(expected)
        return heard

    @property
    def _open_runs(self) -> list[tuple[float, float]]:
        runs = (run for run in self._talk.runs if run[1] > self._done_to)
        return [(max(began, self._done_to), ended) for began, ended in runs]

    def _catch_up(self, expected: Expected) -> list[Heard]:
        """The talk before a pause that came and went during a slow look gets its own last one."""
        runs = self._open_runs
        ends = [
            one[1] for one, other in pairwise(runs) if other[0] - one[1] >= tuned.HANDOVER_SECONDS
        ]
        if not ends:
            return []
        began, ended, heard = runs[0][0], ends[-1], []
        if ended - began >= tuned.SHORTEST_TALK_SECONDS:
            heard = self._look(expected, began, ended + tuned.TAIL_SECONDS, is_final=True)
        self._done_to = ended
        return heard

    def _follow(self, expected: Expected, is_last: bool) -> list[Heard]:
        runs, now = self._open_runs, self._tape.now
        if not runs:
            return []
        began, ended = runs[0][0], runs[-1][1]
        is_final = is_last or (not self._talk.is_on and now - ended >= tuned.TAIL_SECONDS)
        is_awaited = any(self._is_news(word, expected) for word in self._earlier[-2:])
        wait = tuned.LOOK_AGAIN_SECONDS if is_awaited else tuned.LOOK_EVERY_SECONDS
        is_due = now - self._looked_at >= wait and now - began >= tuned.FIRST_LOOK_SECONDS
        heard = []
        if (
            is_final or (is_due and self._talk.is_on)
        ) and ended - began >= tuned.SHORTEST_TALK_SECONDS:
            heard = self._look(expected, began, now, is_final)
        self._done_to = ended if is_final else self._done_to
        return heard

    def _choose_start(self, began: float, now: float) -> None:
        """Each pause starts a new clip: in a clip with two voices, Whisper leaves one out."""
        self._clip_start = max(self._clip_start, began - tuned.LEAD_SECONDS, self._done_to)
        if now - self._clip_start > tuned.LONGEST_CLIP_SECONDS:
            reported_to = max((word.end for word in self._reported), default=0.0)
            latest = max(
                reported_to - tuned.CONTEXT_SECONDS,
                now - tuned.LONGEST_CLIP_SECONDS + tuned.SHORTEST_CUT_SECONDS,
            )
            edges = (
                word.end for word in self._earlier if now - word.end < tuned.LONGEST_CLIP_SECONDS
            )
            self._clip_start = max((edge for edge in edges if edge <= latest), default=latest)

    def _look(self, expected: Expected, began: float, until: float, is_final: bool) -> list[Heard]:
        self._choose_start(began, until)
        self._looked_at, self._review_after = until, 0.0
        transcript, words = self._read(self._clip_start, until)
        first = ready = self._first_new(words)
        while ready < len(words) and (is_final or self._holds(words, ready)):
            ready += 1
        # With more of the sentence, Whisper may hear a word that it first got wrong.
        found = {
            place: _with_chance(word)
            for place, word in enumerate(words[:ready])
            if place >= first
            or (self._is_news(word, expected) and (is_final or self._is_steady(word)))
        }
        self._mend(found, transcript, words[:ready], expected, is_final)
        self._earlier = words
        return self._report(found, words)

    def _review(self, expected: Expected) -> list[Heard]:
        """Only words that matter can come of it. It follows the talk's last look."""
        start = self._done_to
        for began, ended in reversed(self._talk.runs):
            if (
                start - ended > tuned.LONGEST_HALT_SECONDS
                or self._tape.now - began > tuned.LONGEST_REVIEW_SECONDS
            ):
                break
            start = began
        start = max(start - tuned.LEAD_SECONDS, self._skipped_to)
        if start > self._clip_start - tuned.LEAD_SECONDS or not expected.words:
            return []
        transcript, words = self._read(start, self._tape.now)
        found = {n: _with_chance(w) for n, w in enumerate(words) if self._is_news(w, expected)}
        self._mend(found, transcript, words, expected, is_final=True)
        # Its times are rougher, so a guesser's word could come again as the speaker's.
        told = {word.text for word in self._reported if word.end > start}
        doubtful = {n for n, (word, _) in found.items() if word.text in told or word.is_hollow}
        return self._report({n: each for n, each in found.items() if n not in doubtful}, words)

    def _read(self, start: float, end: float) -> tuple[Transcript, list[_Word]]:
        def timed(word: Written) -> _Word:
            span = self._talk.within(start + word.start, start + word.end)
            return _Word(word.text.lower(), *span, word.log_chance)

        transcript = self._transcriber.transcribe(self._tape.between(start, end))
        return transcript, [timed(word) for word in transcript.words]

    def _report(self, found: _Found, written: list[_Word]) -> list[Heard]:
        heard, timed = [], {word.text for word in written if not word.is_hollow}
        for _, (word, sure) in sorted(found.items()):
            apart = [abs(word.start - e.start) for e in self._reported if e.text == word.text]
            is_copy = word.is_hollow and (bool(apart) or word.text in timed)
            if not is_copy and all(each >= tuned.SAME_START_SECONDS for each in apart):
                self._reported.append(word)
                heard.append(Heard(word.start, word.end, word.text, sure))
        return heard

    def _first_new(self, words: list[_Word]) -> int:
        if not self._reported:
            return 0
        last = max(self._reported, key=lambda word: word.end)
        again = [place for place, word in enumerate(words) if word.is_same(last)]
        if again and last.end > self._clip_start:
            return min(again, key=lambda place: abs(words[place].start - last.start)) + 1
        return sum(word.start + word.end < 2 * last.end for word in words)

    def _holds(self, words: list[_Word], place: int) -> bool:
        since = self._tape.now - words[place + 1].start if place + 1 < len(words) else 0.0
        return since >= (
            tuned.STEADY_WAIT_SECONDS
            if self._is_steady(words[place])
            else tuned.UNSTEADY_WAIT_SECONDS
        )

    def _is_steady(self, word: _Word) -> bool:
        return word.log_chance > tuned.STEADY_LOG_CHANCE or any(map(word.is_same, self._earlier))

    def _is_news(self, word: _Word, expected: Expected) -> bool:
        is_recent = self._tape.now - word.end < tuned.REVISED_SECONDS
        is_told = any(map(word.is_same, self._reported))
        return is_recent and not is_told and expected.matters(word.text)

    def _mend(
        self,
        found: _Found,
        transcript: Transcript,
        ready: list[_Word],
        expected: Expected,
        is_final: bool,
    ) -> None:
        """Puts near misses that pass in the place of what was written."""
        tries = 0
        for miss in near_misses(transcript, expected):
            if miss.places.stop > len(ready) or tries == tuned.MOST_NEAR_MISSES_PER_LOOK:
                continue
            pieces = [ready[place] for place in miss.places]
            word = _Word(miss.word, pieces[0].start, pieces[-1].end)
            trial = replace(word, text=" ".join([word.text, *(each.text for each in pieces)]))
            is_tried = not is_final and any(map(trial.is_same, self._tried))
            if is_tried or not self._is_news(word, expected):
                continue
            tries += 1
            self._tried.append(trial)
            sure = chance_of(miss, transcript, self._transcriber, expected)
            if sure >= (tuned.LEAST_NEAR_MISS_CHANCE if is_final else tuned.EARLY_NEAR_MISS_CHANCE):
                for place in miss.places:
                    found.pop(place, None)
                found[miss.places.start] = word, sure


def _with_chance(word: _Word) -> tuple[_Word, float]:
    return word, chance(word.log_chance + tuned.CHOSEN_LOG_ODDS)
