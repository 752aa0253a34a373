"""This module decides when Whisper looks at the talk, and at how much of it."""

import math
from collections import deque
from dataclasses import replace
from itertools import pairwise

from audio.backends.whisper.dictation.candidates import CandidateWords
from audio.backends.whisper.dictation.invention import context_bonus, is_invented
from audio.backends.whisper.dictation.plain_words import PlainWords
from audio.backends.whisper.dictation.sightings import WordSighting, sightings
from audio.backends.whisper.dictation.words import DraftWord
from audio.backends.whisper.transcriber import Transcriber, Transcript
from audio.backends.whisper.vocabulary import Tokens
from audio.loudness import Loudness
from audio.samples import Floats
from audio.sound_buffer import SoundBuffer
from audio.speech import WHISPER, ExpectedWords, HeardWord
from audio.thresholds import dictation as tuned
from audio.voice_activity import TalkFinder

_KEPT_SECONDS = 10.0


class WhisperDictation:
    name = WHISPER

    def __init__(self, transcriber: Transcriber) -> None:
        self._transcriber = transcriber
        self._sound, self._talk, self._loudness = (
            SoundBuffer(_KEPT_SECONDS),
            TalkFinder(),
            Loudness(),
        )
        self._told = deque[DraftWord](maxlen=32)
        self.skip()

    def add(self, samples: Floats) -> None:
        self._sound.add(samples)
        self._talk.add(samples)
        self._loudness.add(samples)

    def skip(self) -> None:
        # All talk before `_done_to` has had its last look.
        self._skipped_to = self._done_to = self._looked_at = self._clip_start = self._sound.now
        self._heard_to = -math.inf  # The clip's talk ends here. A click does not prolong it.
        self._is_review_due = False
        self._draft: Tokens = ()
        self._phrases = deque[tuple[float, Tokens]](maxlen=8)
        self._candidates, self._plain = CandidateWords(), PlainWords()

    def listen(self, expected: ExpectedWords, is_last: bool = False) -> list[HeardWord]:
        self._catch_up(expected)
        self._look_if_due(expected, is_last)
        now = self._sound.now
        is_pause = not self._open_runs and now - self._done_to >= tuned.REVIEW_AFTER_SECONDS
        if self._is_review_due and (is_pause or is_last):
            self._review(expected)
        is_over = is_last or is_pause
        return self._tell(math.inf if is_over else now - tuned.LONGEST_DOUBT_SECONDS, expected)

    @property
    def _open_runs(self) -> list[tuple[float, float]]:
        runs = (run for run in self._talk.runs if run[1] > self._done_to)
        return [(max(began, self._done_to), ended) for began, ended in runs]

    def _catch_up(self, expected: ExpectedWords) -> None:
        """Give a last look to talk that ended, with its pause, during a slow look."""
        runs = self._open_runs
        pauses = ((one[1], other[0]) for one, other in pairwise(runs))
        if ends := [start for start, end in pauses if end - start >= tuned.HANDOVER_SECONDS]:
            began, ended = runs[0][0], ends[-1]
            if ended - began >= tuned.SHORTEST_TALK_SECONDS:
                self._look(expected, began, ended + tuned.TAIL_SECONDS, is_final=True)
                self._heard_to = ended
            self._done_to = ended

    def _look_if_due(self, expected: ExpectedWords, is_last: bool) -> None:
        runs, now = self._open_runs, self._sound.now
        if not runs:
            return
        began, ended = runs[0][0], runs[-1][1]
        is_final = is_last or (not self._talk.is_on and now - ended >= tuned.TAIL_SECONDS)
        is_due = now - self._looked_at >= tuned.LOOK_EVERY_SECONDS
        is_due &= self._talk.is_on and now - began >= tuned.FIRST_LOOK_SECONDS
        if ended - began >= tuned.SHORTEST_TALK_SECONDS and (is_final or is_due):
            self._look(expected, began, now, is_final)
            self._heard_to = ended
        self._done_to = ended if is_final else self._done_to

    def _look(self, expected: ExpectedWords, began: float, until: float, is_final: bool) -> None:
        """Look at the talk that `began` after the last pause, with what led up to it."""
        alone = max(began - tuned.LEAD_SECONDS, self._done_to)
        if began - self._heard_to >= tuned.HANDOVER_SECONDS:
            self._start_clip(alone)
        if until - self._clip_start > tuned.LONGEST_CLIP_SECONDS:
            self._start_clip(self._best_cut(until))
        transcript, words = self._transcribe(self._clip_start, until, self._draft, not is_final)
        if (
            is_final
            and self._clip_start < alone
            and not any(w.start >= alone and not w.has_no_time for w in words)
        ):
            # In a clip with two voices, Whisper may leave one out.
            self._start_clip(alone)
            transcript, words = self._transcribe(alone, until, ())
        self._looked_at, self._draft, self._is_review_due = until, transcript.tokens, True
        # Whisper finishes a word that is cut off, so a word counts once the next has run a while.
        followed = (until - word.start >= tuned.NEXT_WORD_SECONDS for word in words[1:])
        whole = len(words) if is_final else sum(followed)
        if not whole:
            return
        found = sightings(transcript, expected)
        is_short = is_final and sum(w.end > began for w in words) <= tuned.LONGEST_GUESS_WORDS
        seen = [
            replace(word, is_guess=is_short and word.end > began and word.text in expected.answers)
            for word in _sighted(found, words[:whole])
        ]
        heard_to = until if is_final else words[whole - 1].end
        self._candidates.note_look(
            self._clip_start, heard_to, [w for w in seen if not w.has_no_time]
        )
        settled_to = math.inf if is_final else until - tuned.UNSTEADY_SECONDS
        # The first pieces of a word that matters wait for the rest, as "sand" does for "which".
        begun = (s.places.start for s in found if s.places.stop > whole and s.log_odds > 0)
        whole = min([whole, *begun])
        if not is_invented(transcript):
            self._plain.note_look(self._clip_start, words, whole, settled_to)

    def _start_clip(self, start: float) -> None:
        if start > self._clip_start:
            self._phrases.append((start, self._draft))
            self._clip_start = start

    def _best_cut(self, now: float) -> float:
        """Whisper stumbles over a broken first word, so the cut is at a pause or a clear word."""
        earliest, latest = (
            now - tuned.LONGEST_CLIP_SECONDS + tuned.SHORTEST_CUT_SECONDS,
            now - tuned.CONTEXT_SECONDS,
        )
        cuts = [(2.0, max(a[1], b[0] - tuned.LEAD_SECONDS)) for a, b in pairwise(self._talk.runs)]
        pairs = pairwise(self._plain.last_look)
        cuts += [(min(a.chance, b.chance), b.start - tuned.LOOKS_AHEAD_SECONDS) for a, b in pairs]
        return max((cut for cut in cuts if earliest <= cut[1] <= latest), default=(0, latest))[1]

    def _review(self, expected: ExpectedWords) -> None:
        """Hear a halting sentence again as a whole, or a doubtful word with silence after it."""
        self._is_review_due, start, now = False, self._done_to, self._sound.now
        for began, ended in reversed(self._talk.runs):
            if (
                now - began > tuned.LONGEST_REVIEW_SECONDS
                or start - ended > tuned.LONGEST_HALT_SECONDS
            ):
                break
            start = began
        start = min(max(start - tuned.LEAD_SECONDS, self._skipped_to), self._clip_start)
        is_halting = start < self._clip_start - tuned.LEAD_SECONDS
        if not (expected.words and is_halting) and not self._candidates.waiting:
            return
        draft = tuple(
            token
            for end, tokens in self._phrases
            if end > start + tuned.LEAD_SECONDS
            for token in tokens
        )
        transcript, words = self._transcribe(start, now, draft + self._draft)
        seen = _sighted(sightings(transcript, expected), words)
        self._candidates.note_review(start, now, seen)

    def _transcribe(
        self, start: float, end: float, draft: Tokens, is_cut: bool = False
    ) -> tuple[Transcript, list[DraftWord]]:
        transcript = self._transcriber.transcribe(self._sound.between(start, end), draft, is_cut)
        return transcript, self._timed(transcript, start)

    def _timed(self, transcript: Transcript, start: float) -> list[DraftWord]:
        return [
            DraftWord(
                word.text,
                *self._talk.within(start + word.start, start + word.end),
                math.exp(word.log_chance),
                context_bonus(transcript, range(place, place + 1)),
            )
            for place, word in enumerate(transcript.words)
        ]

    def _tell(self, settled_to: float, expected: ExpectedWords) -> list[HeardWord]:
        # A word that was told as a plain one comes to matter when a new card holds it.
        found = [
            (word, confidence)
            for word, confidence in self._candidates.take(settled_to)
            if not any(word.text == each.text and word.is_within(each) for each in self._told)
        ]
        self._told += [word for word, _ in found]
        plain = self._plain.take(self._told, self._candidates.waiting)
        plain = [each for each in plain if not expected.matters(each[0].text)]
        self._told += [word for word, _ in plain]
        return [
            HeardWord(word.start, word.end, word.text, confidence, self._is_noisy(word))
            for word, confidence in sorted(found + plain, key=lambda each: each[0].start)
        ]

    def _is_noisy(self, word: DraftWord) -> bool:
        return self._loudness.above_background_db(word.start, word.end) < tuned.NOISY_DB


def _sighted(found: list[WordSighting], words: list[DraftWord]) -> list[DraftWord]:
    """Returns the sightings that lie within these first words of their transcript."""
    return [
        DraftWord(s.word, words[s.places[0]].start, words[s.places[-1]].end, s.chance, s.bonus)
        for s in found
        if s.places.stop <= len(words)
    ]
