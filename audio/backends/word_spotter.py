"""This module groups syllables into candidate words, and has a recogniser name them."""

from dataclasses import replace

import numpy as np

from audio.backends.clips import ClipReading, Recogniser
from audio.backends.syllables import Syllable, SyllableFinder
from audio.samples import SAMPLE_RATE, Floats
from audio.sound_buffer import SoundBuffer
from audio.speech import HeardWord
from audio.thresholds import vosk_chant as tuned
from audio.voicing import VoicingMeter

_KEPT_SECONDS = 4.0  # This is twice the longest that a syllable waits to be judged.
_LONG_AGO = Syllable(-np.inf, -np.inf, -np.inf)


class WordSpotter:
    """It makes a `Listener` out of a recogniser of clips."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._meter = VoicingMeter()
        self._finder = SyllableFinder()
        self._sound = SoundBuffer(_KEPT_SECONDS)
        self._waiting: list[Syllable] = []
        self._previous = _LONG_AGO
        self._previous_word = _LONG_AGO
        # This many syllables in a row, up to the previous one, ran on and made no word.
        self._unexplained = 0
        # If more speech runs on from a word, the word is held until that proves chant or talk.
        self._held: HeardWord | None = None
        self._chant_until = -np.inf
        self._hurried_until = -np.inf

    @property
    def settled(self) -> float:
        first = self._waiting[0].start if self._waiting else self._finder.settled
        return self._held.start if self._held else first - tuned.CONSONANT_SECONDS

    def add(self, samples: Floats) -> list[HeardWord]:
        self._sound.add(samples)
        words = []
        for frame in self._meter.measure(samples):
            if syllable := self._finder.add(frame):
                self._admit(syllable)
            while self._waiting and self._can_judge(frame.t):
                words += self._advance()
            if self._held and self._held.start < self._hurried_until:
                words.append(self._held)
                self._held = None
        return words

    def hurry(self) -> None:
        """Do not wait for more of a word that has had its time."""
        self._hurried_until = self._sound.now - tuned.HURRIED_WAIT_SECONDS + tuned.CONSONANT_SECONDS

    def finish(self) -> list[HeardWord]:
        return self.add(np.zeros(round(tuned.MAX_WAIT_SECONDS * SAMPLE_RATE), np.float32))

    def _admit(self, syllable: Syllable) -> None:
        while self._waiting and _is_faint_beside(self._waiting[-1], syllable):
            self._waiting.pop()
        if not _is_faint_beside(syllable, self._waiting[-1] if self._waiting else self._previous):
            self._waiting.append(syllable)

    def _can_judge(self, now: float) -> bool:
        """Returns whether all has been heard of a word that starts on the first syllable."""
        last = self._waiting[self._count_within(tuned.LONGEST_REACH_SECONDS) - 1]
        start = self._waiting[0].start
        wait = tuned.HURRIED_WAIT_SECONDS if start < self._hurried_until else tuned.MAX_WAIT_SECONDS
        return self._finder.settled >= last.end + tuned.TAIL_SECONDS or now >= start + wait

    def _count_within(self, reach: float) -> int:
        """Count the waiting syllables that run on from the first, and start within `reach`."""
        for count, syllable in enumerate(self._waiting[1:], start=1):
            too_far = syllable.start - self._waiting[0].start > reach
            if too_far or not _runs_on(self._waiting[count - 1], syllable):
                return count
        return len(self._waiting)

    def _advance(self) -> list[HeardWord]:
        """Judge the first waiting syllable, and return the words that are then final."""
        word = self._take_word()
        speech_goes_on = bool(self._waiting) and _runs_on(self._previous, self._waiting[0])
        final = []
        if held := self._held:
            opens_talk = word is None and speech_goes_on
            final.append(_doubted(held) if opens_talk else held)
        self._held = None
        if word and speech_goes_on and word.confidence > tuned.MAX_CONFIDENCE_CROWDED:
            self._held = word
        elif word:
            final.append(word)
        return final

    def _take_word(self) -> HeardWord | None:
        """Use up the word that starts on the first waiting syllable, or else that syllable."""
        first = self._waiting[0]
        stands_out = first.level_db - self._previous.level_db > tuned.PLAYER_SPREAD_DB
        if stands_out or not _runs_on(self._previous, first):
            self._unexplained = 0
        in_chant = first.start < self._chant_until
        # Trying every syllable of talk would cost several times what the chant does.
        in_talk = self._unexplained >= (tuned.TALK_SYLLABLES if in_chant else 1)
        reading, count = (None, 1) if in_talk else self._best_reading()

        crowded = not stands_out and self._may_continue_speech(first)
        if crowded:
            needed = tuned.MIN_CONFIDENCE_CROWDED
        elif in_chant and first.level_db > self._previous_word.level_db - tuned.PLAYER_SPREAD_DB:
            needed = tuned.MIN_CONFIDENCE_IN_CHANT
        else:
            needed = tuned.MIN_CONFIDENCE_ALONE
        if reading is None or reading.confidence < needed:
            self._previous = self._waiting.pop(0)
            self._unexplained += 1
            return None
        self._previous, self._previous_word = self._waiting[count - 1], first
        self._unexplained = 0
        del self._waiting[:count]
        if reading.confidence >= tuned.MIN_CONFIDENCE_CROWDED:
            self._chant_until = first.start + tuned.CHANT_PAUSE_SECONDS
        start = first.start - tuned.CONSONANT_SECONDS
        end = self._previous.end + tuned.CONSONANT_SECONDS
        word = HeardWord(start, end, reading.word, reading.confidence)
        return _doubted(word) if crowded else word

    def _may_continue_speech(self, syllable: Syllable) -> bool:
        """Returns whether a syllable may be the rest of what came before, and no new word."""
        if not _runs_on(self._previous, syllable):
            return False
        if syllable.end - syllable.start < tuned.RING_SECONDS:
            return True
        if self._unexplained:
            follows_closely = syllable.start - self._previous.start <= tuned.USUAL_REACH_SECONDS
            return follows_closely or self._unexplained > 1
        return (
            syllable.start - self._previous_word.start < tuned.LONGEST_REACH_SECONDS
            and syllable.level_db < self._previous_word.level_db - tuned.PLAYER_SPREAD_DB
        )

    def _best_reading(self) -> tuple[ClipReading | None, int]:
        """Returns what the next syllables say, and how many of them say it."""
        count = self._count_within(tuned.USUAL_REACH_SECONDS)
        usual = self._recogniser.recognise(self._clip(count))
        if self._count_within(tuned.LONGEST_REACH_SECONDS) > count:
            longer = self._recogniser.recognise(self._clip(count + 1))
            # The same word again means that the added syllable is not part of it.
            if longer and (
                usual is None
                or (longer.word != usual.word and longer.confidence > usual.confidence)
            ):
                return longer, count + 1
        return usual, count

    def _clip(self, count: int) -> Floats:
        """Returns the sound of the first `count` syllables, without their neighbours' vowels."""
        vowel = self._waiting[0].start
        earliest, latest = vowel - tuned.LEAD_SECONDS, vowel - 2 * tuned.CONSONANT_SECONDS
        start = np.clip(self._previous.end, earliest, latest)
        end = self._waiting[count - 1].end + tuned.TAIL_SECONDS
        if count < len(self._waiting):
            end = min(end, self._waiting[count].start - tuned.CONSONANT_SECONDS)
        end = min(end, vowel + tuned.MAX_WAIT_SECONDS, self._sound.now)
        return self._sound.between(max(start, 0), end)


def _doubted(word: HeardWord) -> HeardWord:
    return replace(word, confidence=min(word.confidence, tuned.MAX_CONFIDENCE_CROWDED))


def _runs_on(earlier: Syllable, later: Syllable) -> bool:
    return later.start - earlier.end <= tuned.JOIN_SECONDS


def _is_faint_beside(syllable: Syllable, other: Syllable) -> bool:
    gap = max(syllable.start - other.end, other.start - syllable.end)
    return gap <= tuned.TAIL_SECONDS and other.level_db - syllable.level_db > tuned.FAINT_DB
