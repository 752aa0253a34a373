"""Look at the sound several times a second, and report each lone word as it ends."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from audio.backends.clips import ClipReading
from audio.backends.keywords import network
from audio.backends.keywords.network import (
    STEP_TIMES,
    WINDOW_SAMPLES,
    WINDOW_SECONDS,
    KeywordFrames,
)
from audio.loudness import Loudness
from audio.samples import SAMPLE_RATE, Floats
from audio.sound_buffer import Framer
from audio.speech import Heard
from audio.thresholds import chant as tuned


@dataclass(frozen=True)
class LoneWord:
    """What one look makes of a word: see `Look`. `sound` holds it with a little on each side."""

    start: float
    end: float
    ended: float
    odds: Floats
    print: Floats
    sound: Floats


class Namer(Protocol):
    def name(self, word: LoneWord) -> ClipReading | None:
        """The likeliest word of the chant, supposing that it is a lone word."""

    def learn(self, word: LoneWord, name: str) -> None:
        """This is how one of these players says it."""


class KeywordListener:
    def __init__(self, namer: Namer) -> None:
        network.load()
        self._namer = namer
        self._framer = Framer(WINDOW_SAMPLES, tuned.HOP_SAMPLES, WINDOW_SAMPLES - tuned.HOP_SAMPLES)
        self._loudness = Loudness()
        self._hops, self._is_in_a_word, self._is_in_doubt = 0, False, False
        self._last_end = self._judged_to = -np.inf
        self.settled = 0.0

    def add(self, samples: Floats) -> list[Heard]:
        heard = []
        for window in self._framer.cut(samples):
            self._hops += 1
            self._loudness.add(window[-tuned.HOP_SAMPLES :])
            if self._is_worth_a_look(now := self._hops * tuned.HOP_SAMPLES / SAMPLE_RATE):
                heard += self._look(window, now)
            else:
                self._pass_over(now)
        return heard

    def hurry(self) -> None:
        """It never waits long."""

    def finish(self) -> list[Heard]:
        silence = round(tuned.RECHECK_SECONDS * SAMPLE_RATE) + tuned.HOP_SAMPLES
        return self.add(np.zeros(silence, np.float32))

    def _is_worth_a_look(self, now: float) -> bool:
        since = max(now - tuned.LATELY_SECONDS, self._last_end + tuned.FADING_SECONDS)
        is_busy = self._is_in_a_word or self._is_in_doubt
        return is_busy or self._loudness.may_hold_a_word(since, now - tuned.QUIET_AFTER_SECONDS)

    def _pass_over(self, now: float) -> None:
        has_begun = self._loudness.may_hold_a_word(now - tuned.QUIET_AFTER_SECONDS, now)
        self.settled = max(
            self.settled, now - tuned.ONSET_SECONDS - tuned.QUIET_AFTER_SECONDS * has_begun
        )

    def _look(self, window: Floats, now: float) -> list[Heard]:
        look, heard = network.look_at(window), []
        opens = now - WINDOW_SECONDS
        since = _speaking_since(
            look, tuned.STILL_SPEAKING_CHANCE if self._is_in_a_word else tuned.SPEAKING_CHANCE
        )
        unsettled, self._is_in_a_word = opens + since, since < WINDOW_SECONDS - tuned.ONSET_SECONDS
        self._is_in_doubt = False
        for word in lone_words(look, window, opens):
            if word.end < self._judged_to or word.start < self._last_end - tuned.OVERLAP_SECONDS:
                continue
            hearing = self._judge(word, now - word.end)
            if hearing is None:
                unsettled, self._is_in_doubt = min(unsettled, word.start), True
                break
            heard.append(hearing)
        self.settled = max(self.settled, unsettled, self._last_end - tuned.OVERLAP_SECONDS)
        return heard

    def _judge(self, word: LoneWord, since: float) -> Heard | None:
        """None while it is too soon to say."""
        if since < tuned.QUIET_AFTER_SECONDS:
            return None
        hearing = self._namer.name(word)
        confidence = hearing.confidence * word.ended**tuned.CONFIDENCE_EXPONENT if hearing else 0.0
        if confidence < tuned.SURE_CONFIDENCE and since < tuned.RECHECK_SECONDS:
            return None
        self._judged_to, start = (
            word.end + tuned.SHORTEST_WORD_SECONDS,
            max(word.start, self.settled),
        )
        if hearing is None or confidence < tuned.MIN_CONFIDENCE:
            return Heard(start, word.end, None, word.ended)
        self._last_end = word.end
        if confidence >= tuned.PLAYER_CONFIDENCE:
            self._loudness.note_player(word.start, word.end)
        if confidence >= tuned.SURE_CONFIDENCE:
            self._namer.learn(word, hearing.word)
        return Heard(start, word.end, hearing.word, confidence)


def lone_words(look: KeywordFrames, window: Floats, opens: float) -> list[LoneWord]:
    """In order of time, on a clock by which the window `opens` then."""
    words, left = [], look.ended.copy()
    while left[peak := int(left.argmax())] >= tuned.MIN_ENDED_CHANCE:
        distances = np.abs(STEP_TIMES - STEP_TIMES[peak])
        shares = left * (distances < tuned.PEAK_SECONDS)
        shares /= shares.sum()
        start, end = float(shares @ (STEP_TIMES - look.seconds)), float(shares @ STEP_TIMES)
        first, last = (
            max(round(t * SAMPLE_RATE), 0)
            for t in (start - tuned.CLIP_MARGIN_SECONDS, end + tuned.CLIP_MARGIN_SECONDS)
        )
        odds, mean_print = shares @ look.words, shares @ look.prints
        words.append(
            LoneWord(
                opens + start,
                opens + end,
                float(left[peak]),
                odds,
                mean_print / np.linalg.norm(mean_print),
                window[first:last],
            )
        )
        left[distances < tuned.SHORTEST_WORD_SECONDS] = 0
    return sorted(words, key=lambda word: word.end)


def _speaking_since(look: KeywordFrames, least: float) -> float:
    """The start of the word that may still be going on as the window closes."""
    latest = WINDOW_SECONDS - tuned.ONSET_SECONDS
    is_quiet = look.speaking < least
    if is_quiet[latest - tuned.QUIET_AFTER_SECONDS < STEP_TIMES].all():
        return latest
    last_spoken = STEP_TIMES[~is_quiet][-1]
    before = STEP_TIMES[is_quiet & (last_spoken > STEP_TIMES)]
    return float(min(before[-1] - network.STEP_SECONDS, latest)) if len(before) else 0.0
