"""This module gets Whisper's timed transcript of a clip, and scores other words against it."""

import functools
import logging
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import ctranslate2

from audio.backends.whisper.conversion import converted
from audio.backends.whisper.encoder import ClipEncoder
from audio.backends.whisper.spectrogram import log_mel
from audio.backends.whisper.vocabulary import Tokens, Vocabulary
from audio.backends.whisper.weights import FRAMES_PER_POSITION
from audio.samples import FRAME_SAMPLES, FRAME_SECONDS, SAMPLE_RATE, Floats
from audio.speech import UnsupportedLanguage
from audio.thresholds import dictation as tuned
from models import WHISPER_BASE, fetch

_THREADS = 2  # The buzzer waits for each look, and Taboo leaves the second core free.
_PADDING_FRAMES = 20
_POSITION_SECONDS = FRAMES_PER_POSITION * FRAME_SECONDS
_LEAST_CHANCE = 1e-12
_OUTER_MARKS = re.compile(r"^\W+|\W+$")


@dataclass(frozen=True)
class WrittenWord:
    """A word's times count from the clip's start. `tokens` is its place in the transcript."""

    text: str
    start: float
    end: float
    log_chance: float
    tokens: slice


@dataclass(frozen=True)
class Transcript:
    words: tuple[WrittenWord, ...]
    tokens: Tokens
    log_chance: float
    encoded: Floats


class Transcriber:
    """It is never told what to expect, so what it writes is what it heard."""

    def __init__(self, language: str) -> None:
        self._encoder, self._decoder, self._vocabulary = _load()
        if language not in self._vocabulary.languages:
            raise UnsupportedLanguage(f'Whisper knows no language "{language}". Try "en" or "pt".')
        self._opening = list(self._vocabulary.opening(language))

    def transcribe(self, clip: Floats) -> Transcript:
        frames = len(clip) // (FRAME_SAMPLES * FRAMES_PER_POSITION) * FRAMES_PER_POSITION
        encoded = self._encoder.encode(log_mel(clip, frames + _PADDING_FRAMES))
        most = tuned.MOST_TOKENS + round(tuned.MOST_TOKENS_PER_SECOND * len(clip) / SAMPLE_RATE)
        # The library keeps half of `max_length` for a prompt.
        result = self._decoder.generate(
            _stored(encoded), [self._opening], beam_size=1, max_length=2 * most
        )
        if not (tokens := _without_loops(tuple(result[0].sequences_ids[0]))):
            return Transcript((), (), 0.0, encoded)
        chances, times = self._align(encoded, tokens, frames)
        words = (
            WrittenWord(text, times[span.start], times[span.stop], sum(chances[span]), span)
            for span in self._spans(tokens)
            if (text := _OUTER_MARKS.sub("", self._vocabulary.read(tokens[span])))
        )
        return Transcript(tuple(words), tokens, sum(chances), encoded)

    def log_odds(self, transcript: Transcript, words: Sequence[WrittenWord], instead: str) -> float:
        """Returns how much likelier the transcript is with one word `instead` of these."""
        before, after = words[0].tokens.start, words[-1].tokens.stop
        spelt = self._vocabulary.spell(f" {instead}")
        tokens = (*transcript.tokens[:before], *spelt, *transcript.tokens[after:])
        chances, _ = self._align(transcript.encoded, tokens, _PADDING_FRAMES)
        return sum(chances) - transcript.log_chance

    def _align(
        self, encoded: Floats, tokens: Tokens, frames: int
    ) -> tuple[list[float], list[float]]:
        """Returns each token's log chance, and each token's start with the end of the last."""
        (result,) = self._decoder.align(
            _stored(encoded), self._opening[:-1], [list(tokens)], frames
        )
        starts = dict(reversed(result.alignments))
        times = [
            starts.get(place, frames / 2) * _POSITION_SECONDS for place in range(len(tokens) + 1)
        ]
        return [math.log(max(each, _LEAST_CHANCE)) for each in result.text_token_probs], times

    def _spans(self, tokens: Tokens) -> list[slice]:
        """Returns the tokens of each word, without the marks that close it."""
        pieces = [self._vocabulary.read([token]) for token in tokens]
        starts = [place for place, piece in enumerate(pieces) if not place or piece[:1] == " "]
        spans = []
        for start, stop in pairwise([*starts, len(tokens)]):
            while stop > start and not pieces[stop - 1].strip(" .,!?-"):
                stop -= 1
            spans.append(slice(start, stop))
        return spans


def _without_loops(tokens: Tokens) -> Tokens:
    """Returns the tokens up to the end of the first run that is then repeated twice."""
    for start in range(len(tokens)):
        for end in range(start + 1, start + (len(tokens) - start) // 3 + 1):
            if tokens[start : 3 * end - 2 * start] == tokens[start:end] * 3:
                return tokens[:end]
    return tokens


def _stored(array: Floats) -> Any:
    return ctranslate2.StorageView.from_array(array)


@functools.cache
def _load() -> tuple[ClipEncoder, Any, Vocabulary]:
    def open_decoder(again: bool) -> Any:
        folder = converted(WHISPER_BASE, again)
        return ctranslate2.models.Whisper(str(folder), intra_threads=_THREADS)

    ctranslate2.set_log_level(logging.ERROR)
    try:
        decoder = open_decoder(again=False)
    except (RuntimeError, ValueError):  # Our converted copy is damaged.
        decoder = open_decoder(again=True)
    return ClipEncoder(WHISPER_BASE, _THREADS), decoder, Vocabulary(fetch(WHISPER_BASE))
