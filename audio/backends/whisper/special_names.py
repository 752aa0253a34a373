"""Whisper sets the special cards' names against the chant, and against all else it could write."""

import functools
from collections.abc import Sequence

import numpy as np

from audio.backends.clips import ClipReading
from audio.backends.whisper.scorer import TranscriptScorer
from audio.samples import Floats
from audio.speech import UnsupportedChant
from audio.thresholds import chant as tuned


class SpecialNameRecogniser:
    def __init__(self, names: Sequence[str], chant: Sequence[str], language: str) -> None:
        self._chant, self._scorer = chant, TranscriptScorer([*names, *chant], language)
        unheard = self._scorer.score_unheard()
        self._allowances = {name: _allowance(unheard[name]) for name in names}

    def recognise(self, clip: Floats) -> ClipReading | None:
        scores = self._scorer.score(clip)
        name = max(self._allowances, key=lambda each: scores[each] + self._allowances[each])
        score = scores[name] + self._allowances[name]
        lead = score - max((scores[word] for word in self._chant), default=-np.inf)
        confidences = (0, tuned.NAME_CONFIDENCE, tuned.SURE_CONFIDENCE, 1)
        by_score = np.interp(score, tuned.NAME_LOG_CHANCES, confidences)
        by_lead = np.interp(lead, tuned.NAME_LEADS_LOG_ODDS, confidences)
        confidence = float(min(by_score, by_lead))
        return ClipReading(name, confidence) if confidence else None


@functools.lru_cache(maxsize=4)
def name_recogniser(
    names: tuple[str, ...], chant: tuple[str, ...], language: str
) -> SpecialNameRecogniser | None:
    """Returns None if Whisper can listen for none of the names, or not in this language."""
    if not (sayable := _sayable(names)):
        return None
    try:
        return SpecialNameRecogniser(sayable, _sayable(chant), language)
    except UnsupportedChant:
        return None


def _sayable(words: Sequence[str]) -> list[str]:
    short = (word for word in words if len(word) <= tuned.MOST_NAME_LETTERS)
    return [word for word in short if any(map(str.isalpha, word))][: tuned.MOST_NAMES]


def _allowance(unheard: float) -> float:
    """Returns what is added to the score of a name, since Whisper is slow to write a rare one."""
    rarity = tuned.NAME_RARITY_SHARE * (tuned.COMMON_LOG_CHANCE - unheard)
    return float(np.clip(rarity, 0, tuned.MOST_NAME_RARITY_LOG_ODDS))
