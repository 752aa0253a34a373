"""The table's loudness shows whether a word came from it, and whether one could have been lost."""

from collections import deque

import numpy as np

from audio.samples import SAMPLE_RATE, Floats
from audio.sound_buffer import Framer
from audio.thresholds import chant as tuned

_FRAME_SAMPLES = 320
_FRAME_SECONDS = _FRAME_SAMPLES / SAMPLE_RATE
_VOICE_BINS = slice(4, 70)  # They span 200 to 3500 Hz.
_WINDOW = np.hanning(_FRAME_SAMPLES)
_SILENCE = 1e-9  # This is below the rounding noise of 16-bit sound.
# A vowel keeps its level for this long, and the tap of a card does not.
_VOWEL_FRAMES = 5
_KEPT_FRAMES = 400
_GAPS_PERCENTILE = 5  # Unlike a chant, fluent talk leaves the background only a few short gaps.


class Loudness:
    """It measures unbroken sound that starts at time 0, and remembers the last eight seconds."""

    def __init__(self) -> None:
        self._framer = Framer(_FRAME_SAMPLES, _FRAME_SAMPLES)
        self._latest = deque([10 * np.log10(_SILENCE)] * _VOWEL_FRAMES, maxlen=_VOWEL_FRAMES)
        self._levels = deque[float](maxlen=_KEPT_FRAMES)
        self._frames = 0
        self._words = deque[tuple[float, float]](maxlen=tuned.REMEMBERED_WORDS)

    def add(self, samples: Floats) -> None:
        frames = np.reshape(self._framer.cut(samples), (-1, _FRAME_SAMPLES))
        spectra = np.abs(np.fft.rfft(frames * _WINDOW)) ** 2
        for level in (10 * np.log10(spectra[:, _VOICE_BINS].mean(axis=1) + _SILENCE)).tolist():
            self._latest.append(level)
            self._levels.append(sorted(self._latest)[_VOWEL_FRAMES // 2])
            self._frames += 1

    def below_players_db(self, start: float, end: float) -> float:
        """Returns how much fainter a stretch is than the players, or 0 if none was heard yet."""
        players = self._players_db(start)
        return 0.0 if players is None else players - self._peak_db(start, end)

    def above_background_db(self, start: float, end: float) -> float:
        peak, levels = self._peak_db(start, end), list(self._levels)
        return peak - _percentile(levels or [peak], _GAPS_PERCENTILE)

    def note_player(self, start: float, end: float) -> None:
        self._words.append((start, self._peak_db(start, end)))

    def may_hold_a_word(self, start: float, end: float) -> bool:
        peak, players = self._peak_db(start, end), self._players_db(start)
        background = _percentile(self._between(0, end) or [peak], tuned.BACKGROUND_PERCENTILE)
        if players is None:
            return bool(peak > background + tuned.SWELL_DB)
        needed = max(background + tuned.SWELL_DB, players - tuned.FAINTEST_PLAYER_DB)
        return bool(peak > min(needed, players - tuned.DROWNING_DB))

    def _players_db(self, now: float) -> float | None:
        levels = [level for t, level in self._words if now - t < tuned.REMEMBERED_SECONDS]
        return _percentile(levels, tuned.PLAYERS_PERCENTILE) if levels else None

    def _peak_db(self, start: float, end: float) -> float:
        return max(self._between(start, end), default=10 * np.log10(_SILENCE))

    def _between(self, start: float, end: float) -> list[float]:
        # A median comes half its length late.
        first = self._frames - len(self._levels) - _VOWEL_FRAMES // 2
        low, high = (max(round(t / _FRAME_SECONDS) - first, 0) for t in (start, end))
        return list(self._levels)[low:high]


def _percentile(values: list[float], percent: float) -> float:
    """Returns what NumPy's function does, which takes ten times as long on so few values."""
    ordered, (below, share) = sorted(values), divmod((len(values) - 1) * percent / 100, 1)
    low, high = ordered[int(below)], ordered[int(below) + (share > 0)]
    return low + (high - low) * share
