"""This module gets Whisper's timed transcript of a clip."""

import heapq
import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from audio.backends.whisper.decoding import Decoding, whisper_networks
from audio.backends.whisper.timing import first_positions
from audio.backends.whisper.vocabulary import Tokens
from audio.backends.whisper.weights import FRAMES_PER_POSITION
from audio.samples import FRAME_SECONDS, SAMPLE_RATE, Floats
from audio.speech import UnsupportedLanguage
from audio.thresholds import dictation as tuned

_POSITION_SECONDS = FRAMES_PER_POSITION * FRAME_SECONDS
_OUTER_MARKS = re.compile(r"^[^\w$€£]+|[^\w$€£%]+$")  # The signs are words too.


@dataclass(frozen=True)
class WrittenWord:
    """A word is in lower case, and its times count from the clip's start."""

    text: str
    start: float
    end: float
    log_chance: float


class Transcript:
    """Whisper is never told what to expect, so its `words` are what it heard."""

    def __init__(self, decoding: Decoding, tokens: Tokens, noise: Decoding) -> None:
        self._decoding, self._noise, self.tokens = decoding, noise, tokens
        self.no_speech_chance = decoding.no_speech_chance
        self._spans = [span for span in self._split() if self._text(span)]
        self.words = self._timed_words() if self._spans else []

    def log_chances(self, words: tuple[str, ...], least: float) -> dict[tuple[int, str], float]:
        """Returns the log chance of each word in the place of written ones, if over `least`."""
        decoding, found = self._decoding, dict[tuple[int, str], float]()
        tries = [(word, *each) for word in words for each in self._openings(word, least)]
        decoding.decode([before + spelt for *_, before, spelt in tries])
        for word, place, before, spelt in tries:
            whole = decoding.log_chance(before, spelt)
            whole += decoding.log_chance_of_break(before + spelt)
            found[place, word] = float(np.logaddexp(found.get((place, word), -np.inf), whole))
        return {key: each for key, each in found.items() if each > least}

    def unheard_log_chances(self, words: list[tuple[int, str]]) -> list[float]:
        """Returns the log chance of each word in its place, from the words before it alone."""
        noise = self._noise.afresh()
        tries = [
            (self.tokens[: self._spans[place].start], noise.vocabulary.spellings(word))
            for place, word in words
        ]
        noise.decode([before + spelt[:-1] for before, forms in tries for spelt in forms])
        return [
            float(np.logaddexp.reduce([noise.log_chance(before, spelt) for spelt in forms]))
            for before, forms in tries
        ]

    def _openings(self, word: str, least: float) -> list[tuple[int, Tokens, Tokens]]:
        """Returns where a word may begin: the place, the tokens before it, and the word's own.

        In noise anything may begin anywhere, so only the likeliest few are worth decoding.
        """
        forms = self._decoding.vocabulary.spellings(word)
        openings = [
            (self._decoding.after(before)[spelt[0]], (place, before, spelt))
            for place, before in enumerate(self.tokens[: span.start] for span in self._spans)
            for spelt in forms
        ]
        likeliest = heapq.nlargest(tuned.MOST_TRIES_PER_WORD, openings)
        return [opening for log_chance, opening in likeliest if log_chance > least]

    def _timed_words(self) -> list[WrittenWord]:
        firsts = first_positions(self._decoding.attention(self.tokens))
        times = [first * _POSITION_SECONDS + tuned.LOOKS_AHEAD_SECONDS for first in firsts]
        times[0] = 0.0
        return [
            WrittenWord(self._text(span), times[span.start], times[span.stop], self._chance(span))
            for span in self._spans
        ]

    def _chance(self, span: slice) -> float:
        """A doubt between "cat" and "Cat" is no doubt about the word."""
        decoding, before, written = self._decoding, self.tokens[: span.start], self.tokens[span]
        forms = decoding.vocabulary.spellings(self._text(span))
        firsts = {written[0], *(spelt[0] for spelt in forms if len(spelt) == len(written) == 1)}
        first = np.logaddexp.reduce([decoding.after(before)[token] for token in firsts])
        rest = decoding.log_chance(before + written[:1], written[1:])
        return float(first + rest + decoding.log_chance_of_break(before + written))

    def _text(self, span: slice) -> str:
        return _OUTER_MARKS.sub("", self._decoding.vocabulary.read(self.tokens[span])).lower()

    def _split(self) -> list[slice]:
        """Returns the tokens of each word, without the marks that close it."""
        pieces = [self._decoding.vocabulary.read([token]) for token in self.tokens]
        starts = [place for place, piece in enumerate(pieces) if not place or piece[:1] == " "]
        spans = []
        for start, stop in pairwise([*starts, len(pieces)]):
            while stop > start and not pieces[stop - 1].strip(" .,!?-"):
                stop -= 1
            spans.append(slice(start, stop))
        return spans


class Transcriber:
    def __init__(self, language: str) -> None:
        self._networks, self._language = whisper_networks(), language
        if language not in self._networks.vocabulary.languages:
            raise UnsupportedLanguage(f'Whisper knows no language "{language}". Try "en" or "pt".')
        noise = np.random.default_rng(0).standard_normal(SAMPLE_RATE // 2, np.float32)
        self._noise = Decoding(self._networks, noise, language)

    def transcribe(self, clip: Floats, draft: Tokens = (), is_cut: bool = False) -> Transcript:
        """`draft` is what it may well say. The talk goes on after a clip that `is_cut`."""
        decoding = Decoding(self._networks, clip, self._language)
        most = tuned.MOST_TOKENS + round(tuned.MOST_TOKENS_PER_SECOND * len(clip) / SAMPLE_RATE)
        return Transcript(decoding, decoding.write(most, draft, is_cut), self._noise)
