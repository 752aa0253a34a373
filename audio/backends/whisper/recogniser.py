"""A clip is named by how likely Whisper finds each chant word as its whole transcript."""

from collections.abc import Sequence

import numpy as np
from threadpoolctl import ThreadpoolController

from audio.backends.clips import ClipReading
from audio.backends.whisper.scorer import CLIP_FRAMES, TranscriptScorer
from audio.backends.whisper.spectrogram import log_mel
from audio.backends.whisper.vocabulary import Tokens, Vocabulary
from audio.backends.whisper.weights import WhisperWeights
from audio.samples import SAMPLE_RATE, Floats
from audio.speech import UnsupportedChant
from audio.thresholds import chant as tuned
from models import WHISPER_BASE, fetch

CLOSING_MARKS = (".", "!", "?", ",", "...")


class WhisperRecogniser:
    def __init__(self, words: Sequence[str], language: str) -> None:
        folder = fetch(WHISPER_BASE)
        vocabulary = Vocabulary(folder)
        if language not in vocabulary.languages:
            raise UnsupportedChant(
                f"Cannot listen in the language {language!r}. "
                f"Choose one of: {', '.join(sorted(vocabulary.languages))}."
            )
        self._opening = vocabulary.opening(language)
        self._spellings = {word: _spellings(word, vocabulary) for word in words}
        self._closings = [vocabulary.end_of_text]
        self._closings += [vocabulary.spell(mark)[0] for mark in CLOSING_MARKS]
        self._beginnings = sorted(
            {
                spelling[:length]
                for spellings in self._spellings.values()
                for spelling in spellings
                for length in range(len(spelling) + 1)
            }
        )
        self._thread_pools = ThreadpoolController()
        with self._thread_pools.limit(limits=1, user_api="blas"):
            self._scorer = TranscriptScorer(WhisperWeights(folder))
        self._rarity = self._measure_rarity()

    def recognise(self, clip: Floats) -> ClipReading | None:
        scores = {word: score + self._rarity[word] for word, score in self.score(clip).items()}
        word = max(scores, key=scores.__getitem__)
        score = scores.pop(word)
        if score < tuned.FAINT_LOG_CHANCE:
            return None
        lead = score - max(scores.values(), default=-np.inf)
        confidences, sure_lead = (0, tuned.SURE_CONFIDENCE, 1), tuned.SURE_LEAD_LOG_ODDS
        by_score = np.interp(score, (tuned.FAINT_LOG_CHANCE, tuned.SURE_LOG_CHANCE, 0), confidences)
        by_lead = np.interp(lead, (0, sure_lead, 2 * sure_lead), confidences)
        return ClipReading(word, float(min(by_score, by_lead)))

    def score(self, clip: Floats) -> dict[str, float]:
        """Returns each word's log probability among everything that Whisper could write."""
        # On matrices this small, more threads only spin on the cores that vision needs.
        with self._thread_pools.limit(limits=1, user_api="blas"):
            sound = self._scorer.encode(log_mel(clip, CLIP_FRAMES))
            texts = [self._opening + beginning for beginning in self._beginnings]
            after = dict(zip(self._beginnings, self._scorer.predict(sound, texts), strict=True))
        return {
            word: float(np.logaddexp.reduce([self._score_of(each, after) for each in spellings]))
            for word, spellings in self._spellings.items()
        }

    def _measure_rarity(self) -> dict[str, float]:
        """Returns how far Whisper marks each word down unheard, though a chant has no rare one."""
        noise = np.random.default_rng(0).standard_normal(SAMPLE_RATE // 2, np.float32)
        scores = self.score(noise)
        commonest = max(scores.values())
        return {
            word: min(commonest - score, tuned.MAX_RARITY_LOG_ODDS)
            for word, score in scores.items()
        }

    def _score_of(self, spelling: Tokens, after: dict[Tokens, Floats]) -> float:
        spelt = sum(after[spelling[:place]][token] for place, token in enumerate(spelling))
        return float(spelt + np.logaddexp.reduce(after[spelling][self._closings]))


def _spellings(word: str, vocabulary: Vocabulary) -> list[Tokens]:
    forms = sorted({word, word.capitalize()})
    return [
        tuple(token for part in form.split() for token in vocabulary.spell(f" {part}"))
        for form in forms
    ]
