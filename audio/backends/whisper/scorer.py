"""This module says how likely Whisper finds each of some words as a short clip's transcript."""

import functools
from collections.abc import Sequence

import numpy as np

from audio.backends.whisper.decoder import TextDecoder
from audio.backends.whisper.encoder import ClipEncoder
from audio.backends.whisper.spectrogram import log_mel
from audio.backends.whisper.vocabulary import Tokens, Vocabulary
from audio.samples import SAMPLE_RATE, Floats
from audio.speech import UnsupportedChant
from models import WHISPER_BASE, fetch

# 1.2 s holds a slow word with its margins.
CLIP_FRAMES = 120
CLOSING_MARKS = (".", "!", "?", ",", "...")


class TranscriptScorer:
    def __init__(self, words: Sequence[str], language: str) -> None:
        """Raises UnsupportedChant if Whisper does not know the language."""
        vocabulary = Vocabulary(fetch(WHISPER_BASE))
        if language not in vocabulary.languages:
            raise UnsupportedChant(
                f"Cannot listen in the language {language!r}. "
                f"Choose one of: {', '.join(sorted(vocabulary.languages))}."
            )
        self._opening = vocabulary.opening(language)
        self._spellings = {word: _spellings(word, vocabulary) for word in words}
        self._closings = [vocabulary.end_of_text]
        self._closings += [vocabulary.spell(mark)[0] for mark in CLOSING_MARKS]
        beginnings = [
            self._opening + spelling[:length]
            for spellings in self._spellings.values()
            for spelling in spellings
            for length in range(len(spelling) + 1)
        ]
        self._encoder, self._decoder = _encoder(), TextDecoder(beginnings)

    def score(self, clip: Floats) -> dict[str, float]:
        """Returns each word's log probability among everything that Whisper could write."""
        after = self._decoder.predict(self._encoder.encode(log_mel(clip, CLIP_FRAMES)))
        return {
            word: float(np.logaddexp.reduce([self._score_of(each, after) for each in spellings]))
            for word, spellings in self._spellings.items()
        }

    def score_unheard(self) -> dict[str, float]:
        """Returns the scores of plain noise, which show how rare Whisper takes each word to be."""
        return self.score(np.random.default_rng(0).standard_normal(SAMPLE_RATE // 2, np.float32))

    def _score_of(self, spelling: Tokens, after: dict[Tokens, Floats]) -> float:
        text, first = self._opening + spelling, len(self._opening)
        spelt = sum(after[text[:place]][text[place]] for place in range(first, len(text)))
        return float(spelt + np.logaddexp.reduce(after[text][self._closings]))


@functools.cache
def _encoder() -> ClipEncoder:
    return ClipEncoder(WHISPER_BASE)


def _spellings(word: str, vocabulary: Vocabulary) -> list[Tokens]:
    forms = sorted({word, word.capitalize()})
    return [
        tuple(token for part in form.split() for token in vocabulary.spell(f" {part}"))
        for form in forms
    ]
