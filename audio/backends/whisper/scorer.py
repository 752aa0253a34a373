"""This module says how likely Whisper finds each of some words as a short clip's transcript."""

import functools
from collections.abc import Sequence

import numpy as np

from audio.backends.whisper.decoder import Decoder, beginnings, own_pasts
from audio.backends.whisper.encoder import ClipEncoder
from audio.backends.whisper.spectrogram import log_mel
from audio.backends.whisper.vocabulary import Tokens, Vocabulary
from audio.backends.whisper.weights import EMBEDDINGS, TEXT_POSITIONS, WhisperWeights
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
        self._spellings = {word: vocabulary.spellings(word) for word in words}
        self._closings = [vocabulary.end_of_text]
        self._closings += [vocabulary.spell(mark)[0] for mark in CLOSING_MARKS]
        texts = [self._opening + each for forms in self._spellings.values() for each in forms]
        self._nodes, weights = beginnings(texts), WhisperWeights(fetch(WHISPER_BASE))
        self._embedded = weights[EMBEDDINGS][[node[-1] for node in self._nodes]]
        self._embedded += weights[TEXT_POSITIONS][[len(node) - 1 for node in self._nodes]]
        self._sees = own_pasts(self._nodes)
        self._encoder, self._decoder = _networks()

    def score(self, clip: Floats) -> dict[str, float]:
        """Returns each word's log probability among everything that Whisper could write."""
        sound = self._decoder.attend(self._encoder.encode(log_mel(clip, CLIP_FRAMES)))
        log_chances = self._decoder.run(sound, self._embedded, self._sees).log_chances
        after = dict(zip(self._nodes, log_chances, strict=True))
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
def _networks() -> tuple[ClipEncoder, Decoder]:
    return ClipEncoder(WHISPER_BASE), Decoder(WHISPER_BASE)
