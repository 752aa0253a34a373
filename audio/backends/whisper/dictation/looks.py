"""This module decides when Whisper looks at the talk, and when a word is told."""

import math
from collections import deque
from itertools import pairwise

from audio.backends.whisper.dictation.candidates import CandidateWords
from audio.backends.whisper.dictation.clip_start import ClipStart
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
        self._sound, self._talk = SoundBuffer(_KEPT_SECONDS), TalkFinder()
        self._loudness = Loudness()
        self._told = deque[DraftWord](maxlen=32)
        self.skip()

    def add(self, samples: Floats) -> None:
        self._sound.add(samples)
        self._talk.add(samples)
        self._loudness.add(samples)

    def skip(self) -> None:
        # All talk before `_done_to` has had its last look.
        self._done_to = self._looked_at = self._sound.now
        self._clip, self._is_review_due = ClipStart(self._sound.now), False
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
                self._clip.talk_end = ended
            self._done_to = ended

    def _look_if_due(self, expected: ExpectedWords, is_last: bool) -> None:
        runs, now = self._open_runs, self._sound.now
        if not runs:
            return
        began, ended = runs[0][0], runs[-1][1]
        is_final = is_last or (not self._talk.is_on and now - ended >= tuned.TAIL_SECONDS)
        wait = tuned.LOOK_AGAIN_SECONDS if self._is_awaited(expected) else tuned.LOOK_EVERY_SECONDS
        is_due = now - self._looked_at >= wait
        is_due &= self._talk.is_on and now - began >= tuned.FIRST_LOOK_SECONDS
        if ended - began >= tuned.SHORTEST_TALK_SECONDS and (is_final or is_due):
            self._look(expected, began, now, is_final)
            self._clip.talk_end = ended
        self._done_to = ended if is_final else self._done_to

    def _is_awaited(self, expected: ExpectedWords) -> bool:
        """Returns whether the last look ended with a word that matters, which is not yet told."""
        begun = (word for word in self._clip.words[-2:] if expected.matters(word.text))
        return any(not any(map(word.is_same, self._told)) for word in begun)

    def _look(self, expected: ExpectedWords, began: float, until: float, is_final: bool) -> None:
        """Look at the talk that `began` after the last pause, with what led up to it."""
        clip, alone = self._clip, max(began - tuned.LEAD_SECONDS, self._done_to)
        if began - clip.talk_end >= tuned.HANDOVER_SECONDS:
            clip.move_to(alone)
        clip.shorten(until, self._talk.runs)
        transcript, words = self._transcribe(clip.at, until, clip.draft, is_cut=not is_final)
        # In a clip with two voices, Whisper may leave one out, or garble it.
        is_left_out = not any(word.start >= alone and not word.has_no_time for word in words)
        if is_final and clip.at < alone and is_left_out:
            clip.move_to(alone)
            transcript, words = self._transcribe(alone, until)
        clip.draft, clip.words = transcript.tokens, words
        self._looked_at, self._is_review_due = until, True
        self._weigh(expected, transcript, is_final)
        if is_final and expected.answers and until - began <= tuned.LONGEST_GUESS_SECONDS:
            if clip.at < alone:
                transcript, words = self._transcribe(alone, until)
            answers = ExpectedWords(expected.answers, expected.matters)
            seen = _sighted(sightings(transcript, answers), words)
            self._candidates.note_guesses([w for w in seen if w.text in answers.words], len(words))

    def _weigh(self, expected: ExpectedWords, transcript: Transcript, is_final: bool) -> None:
        start, until, words = self._clip.at, self._looked_at, self._clip.words
        # Whisper finishes a word that is cut off, so a word counts once the next has run a while.
        followed = (until - word.start >= tuned.NEXT_WORD_SECONDS for word in words[1:])
        if not (whole := len(words) if is_final else sum(followed)):
            return
        found = sightings(transcript, expected)
        heard_to = until if is_final else words[whole - 1].end
        self._candidates.note_look(start, heard_to, _sighted(found, words[:whole]))
        if not is_invented(transcript):
            # The first piece of a word that matters waits for the rest, as "sand" does for "which".
            begun = (s.places.start for s in found if s.places.stop > whole and s.log_odds > 0)
            settled_to = math.inf if is_final else until - tuned.UNSTEADY_SECONDS
            self._plain.note_look(start, words, min([whole, *begun]), settled_to)

    def _review(self, expected: ExpectedWords) -> None:
        """Hear a halting sentence again as a whole, or a doubtful word with silence after it."""
        self._is_review_due, now = False, self._sound.now
        start = self._clip.of_sentence(now, self._talk.runs)
        is_halting = start < self._clip.at - tuned.LEAD_SECONDS
        if (is_halting and expected.words) or self._candidates.waiting:
            transcript, words = self._transcribe(start, now, self._clip.draft_from(start))
            seen = _sighted(sightings(transcript, expected), words)
            self._candidates.note_review(start, now, seen)

    def _transcribe(
        self, start: float, end: float, draft: Tokens = (), is_cut: bool = False
    ) -> tuple[Transcript, list[DraftWord]]:
        transcript = self._transcriber.transcribe(self._sound.between(start, end), draft, is_cut)
        return transcript, self._timed(transcript, start)

    def _timed(self, transcript: Transcript, start: float) -> list[DraftWord]:
        words = []
        for place, word in enumerate(transcript.words):
            span = self._talk.within(start + word.start, start + word.end)
            bonus = context_bonus(transcript, range(place, place + 1))
            bonus -= tuned.NOISY_LOG_ODDS * self._is_noisy(*span)
            words.append(DraftWord(word.text, *span, math.exp(word.log_chance), bonus))
        return words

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
            HeardWord(
                word.start, word.end, word.text, confidence, self._is_noisy(word.start, word.end)
            )
            for word, confidence in sorted(found + plain, key=lambda each: each[0].start)
        ]

    def _is_noisy(self, start: float, end: float) -> bool:
        return self._loudness.above_background_db(start, end) < tuned.NOISY_DB


def _sighted(found: list[WordSighting], words: list[DraftWord]) -> list[DraftWord]:
    """Returns the sightings that lie within these first words of their transcript."""
    return [
        DraftWord(s.word, words[s.places[0]].start, words[s.places[-1]].end, s.chance, s.bonus)
        for s in found
        if s.places.stop <= len(words)
    ]
