"""This listener looks at the sound several times a second, and reports each lone word's end."""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from audio.backends.clips import ClipReading, Recogniser
from audio.backends.keywords import network
from audio.backends.keywords.name_finder import NameFinder
from audio.backends.keywords.network import (
    STEP_TIMES,
    WINDOW_SAMPLES,
    WINDOW_SECONDS,
    KeywordFrames,
)
from audio.loudness import Loudness
from audio.samples import SAMPLE_RATE, Floats
from audio.sound_buffer import Framer
from audio.speech import HeardWord
from audio.thresholds import chant as tuned


@dataclass(frozen=True)
class LoneWord:
    """`KeywordFrames` explains the fields. `sound` holds the word, with a little on each side."""

    start: float
    end: float
    ended: float
    odds: Floats
    print: Floats
    sound: Floats


class Namer(Protocol):
    def name(self, word: LoneWord) -> ClipReading | None:
        """Returns the likeliest word of the chant, supposing that this is a lone word."""

    def learn(self, word: LoneWord, name: str) -> None:
        """Remember this as the way that one of these players says `name`."""


class KeywordListener:
    """`specials` knows the special cards' names, and gets only words that are not the chant's."""

    def __init__(self, namer: Namer, specials: Recogniser | None = None) -> None:
        network.load()
        self._namer = namer
        self._loudness = Loudness()
        self._names = NameFinder(specials, self._loudness) if specials else None
        self._framer = Framer(WINDOW_SAMPLES, tuned.HOP_SAMPLES, WINDOW_SAMPLES - tuned.HOP_SAMPLES)
        self._hops, self._is_in_a_word, self._is_in_doubt = 0, False, False
        self._last_end = self._judged_to = self._reported_to = -np.inf
        self.settled = 0.0

    def add(self, samples: Floats) -> list[HeardWord]:
        heard = []
        for window in self._framer.cut(samples):
            self._hops += 1
            self._loudness.add(window[-tuned.HOP_SAMPLES :])
            if self._names:
                self._names.add(window[-tuned.HOP_SAMPLES :])
            if self._is_worth_a_look(now := self._hops * tuned.HOP_SAMPLES / SAMPLE_RATE):
                heard += self._look(window, now)
            else:
                self._skip_look(now)
        return heard

    def hurry(self) -> None:
        """Do nothing, since this listener never waits long."""

    def finish(self) -> list[HeardWord]:
        silence = round(tuned.RECHECK_SECONDS * SAMPLE_RATE) + tuned.HOP_SAMPLES
        return self.add(np.zeros(silence, np.float32))

    def _is_worth_a_look(self, now: float) -> bool:
        since = max(now - tuned.LATELY_SECONDS, self._last_end + tuned.FADING_SECONDS)
        is_busy = self._is_in_a_word or self._is_in_doubt
        return is_busy or self._loudness.may_hold_a_word(since, now - tuned.QUIET_AFTER_SECONDS)

    def _skip_look(self, now: float) -> None:
        has_begun = self._loudness.may_hold_a_word(now - tuned.QUIET_AFTER_SECONDS, now)
        unsettled = now - tuned.ONSET_SECONDS - tuned.QUIET_AFTER_SECONDS * has_begun
        self.settled = max(self.settled, unsettled)

    def _look(self, window: Floats, now: float) -> list[HeardWord]:
        look, heard = network.look_at(window), []
        window_start = now - WINDOW_SECONDS
        least = tuned.STILL_SPEAKING_CHANCE if self._is_in_a_word else tuned.SPEAKING_CHANCE
        since = _speaking_since(look, least)
        unsettled = window_start + since
        self._is_in_a_word = since < WINDOW_SECONDS - tuned.ONSET_SECONDS
        self._is_in_doubt = False
        words = lone_words(look, window, window_start)
        for word in words:
            if word.end < self._judged_to or word.start < self._last_end - tuned.OVERLAP_SECONDS:
                continue
            reading = self._judge(word, now - word.end)
            if reading is None:
                unsettled, self._is_in_doubt = min(unsettled, word.start), True
                break
            if reading.word is None and self._names:
                later = [each.start for each in words if each.end > word.end]
                if self._names.is_piece(reading, min([window_start + since, *later])):
                    continue
                reading = self._names.named(reading)
            heard.append(replace(reading, start=max(reading.start, self.settled)))
            self._reported_to = word.end - tuned.OVERLAP_SECONDS
        if self._names:
            begun = window_start + since if self._is_in_a_word else None
            unsettled = min(unsettled, self._names.await_end(begun, self._reported_to))
        self.settled = max(self.settled, unsettled, self._last_end - tuned.OVERLAP_SECONDS)
        return heard

    def _judge(self, word: LoneWord, since: float) -> HeardWord | None:
        """Returns what was heard, or None while it is too soon to say."""
        if since < tuned.QUIET_AFTER_SECONDS:
            return None
        reading = self._namer.name(word)
        confidence = reading.confidence * word.ended**tuned.CONFIDENCE_EXPONENT if reading else 0.0
        if confidence < tuned.SURE_CONFIDENCE and since < tuned.RECHECK_SECONDS:
            return None
        self._judged_to = word.end + tuned.SHORTEST_WORD_SECONDS
        if reading is None or confidence < tuned.MIN_CONFIDENCE:
            return HeardWord(word.start, word.end, None, word.ended)
        self._last_end = word.end
        if confidence >= tuned.PLAYER_CONFIDENCE:
            self._loudness.note_player(word.start, word.end)
        if confidence >= tuned.SURE_CONFIDENCE:
            self._namer.learn(word, reading.word)
        return HeardWord(word.start, word.end, reading.word, confidence)


def lone_words(look: KeywordFrames, window: Floats, window_start: float) -> list[LoneWord]:
    """Returns the words in order of time. Their times include `window_start`."""
    words, left = [], look.ended.copy()
    while left[peak := int(left.argmax())] >= tuned.MIN_ENDED_CHANCE:
        distances = np.abs(STEP_TIMES - STEP_TIMES[peak])
        shares = left * (distances < tuned.PEAK_SECONDS)
        shares /= shares.sum()
        start, end = float(shares @ (STEP_TIMES - look.seconds)), float(shares @ STEP_TIMES)
        edges = start - tuned.CLIP_MARGIN_SECONDS, end + tuned.CLIP_MARGIN_SECONDS
        first, last = (max(round(t * SAMPLE_RATE), 0) for t in edges)
        span, ended = (window_start + start, window_start + end), float(left[peak])
        odds, word_print = shares @ look.words, shares @ look.prints
        word_print /= np.linalg.norm(word_print)
        words.append(LoneWord(*span, ended, odds, word_print, window[first:last]))
        left[distances < tuned.SHORTEST_WORD_SECONDS] = 0
    return sorted(words, key=lambda word: word.end)


def _speaking_since(look: KeywordFrames, least: float) -> float:
    """Returns the start of the word that may still be going on as the window closes."""
    latest = WINDOW_SECONDS - tuned.ONSET_SECONDS
    is_quiet = look.speaking < least
    if is_quiet[latest - tuned.QUIET_AFTER_SECONDS < STEP_TIMES].all():
        return latest
    last_spoken = STEP_TIMES[~is_quiet][-1]
    before = STEP_TIMES[is_quiet & (last_spoken > STEP_TIMES)]
    return float(min(before[-1] - network.STEP_SECONDS, latest)) if len(before) else 0.0
