"""A clip is named by how likely Whisper finds each chant word as its whole transcript."""

from collections.abc import Sequence

import numpy as np

from audio.backends.clips import ClipReading
from audio.backends.whisper.scorer import TranscriptScorer
from audio.samples import Floats
from audio.thresholds import chant as tuned


class WhisperRecogniser:
    def __init__(self, words: Sequence[str], language: str) -> None:
        self._scorer = TranscriptScorer(words, language)
        self._rarity = self._measure_rarity()

    def recognise(self, clip: Floats) -> ClipReading | None:
        scores = self._scorer.score(clip)
        scores = {word: score + self._rarity[word] for word, score in scores.items()}
        word = max(scores, key=scores.__getitem__)
        score = scores.pop(word)
        if score < tuned.FAINT_LOG_CHANCE:
            return None
        lead = score - max(scores.values(), default=-np.inf)
        confidences, sure_lead = (0, tuned.SURE_CONFIDENCE, 1), tuned.SURE_LEAD_LOG_ODDS
        by_score = np.interp(score, (tuned.FAINT_LOG_CHANCE, tuned.SURE_LOG_CHANCE, 0), confidences)
        by_lead = np.interp(lead, (0, sure_lead, 2 * sure_lead), confidences)
        return ClipReading(word, float(min(by_score, by_lead)))

    def _measure_rarity(self) -> dict[str, float]:
        """Returns how far Whisper marks each word down unheard, though a chant has no rare one."""
        scores = self._scorer.score_unheard()
        commonest = max(scores.values())
        return {
            word: min(commonest - score, tuned.MAX_RARITY_LOG_ODDS)
            for word, score in scores.items()
        }
