"""Works out which hand made which thud, for every lag that the sound may have."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from audio.thuds import Thud

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

# The sound may lag the picture by these. Webcams run up to 130 ms late, and files go either way.
LAGS_S = np.arange(-200, 151) / 1000
_NEAR_S = 0.04
_MOST_THUDS = 20
_ONSET_ERROR_S = 0.0015  # Real slaps swell for a few milliseconds.

# A thud's worth is the chance that a hand makes one like it, over how often a second other things
# do. Simulated races give ten times more, but a real slap may sound twice.
_WORTH_S, _MOST_WORTH_S = 0.05, 0.8
_RISE_DB_AN_E, _FAINT_FROM_DB, _FAINTNESS_DB_AN_E = 3.0, 9.0, 3.0
# A hand goes unheard now and then, and usually if its thud merges with another's or its echo.
_UNHEARD, _MERGES_BEFORE_S, _MERGES_AFTER_S, _MASKS_FOR_S = 0.12, 0.005, 0.008, 0.022


class ThudMatching:
    """`seen` holds the landings' times for each readout. Their errors follow Student's t.

    `chances` say how likely each is to have happened at all.
    """

    def __init__(
        self, thuds: Sequence[Thud], seen: Floats, scales: Floats, chances: Floats, freedom: float
    ) -> None:
        self._chances = chances
        earliest, latest = seen.min() + LAGS_S[0] - _NEAR_S, seen.max() + LAGS_S[-1] + _NEAR_S
        near = [thud for thud in thuds if earliest <= thud.t <= latest]
        loudest = max((thud.level_db for thud in near), default=0.0)
        near = sorted(near, key=lambda thud: -_worth(thud, loudest))[:_MOST_THUDS]
        self._onsets = np.array([thud.t for thud in near])
        worths = np.array([_worth(thud, loudest) for thud in near])
        self._masking = np.minimum(worths / _WORTH_S / 2, 1)
        widths = np.hypot(scales, _ONSET_ERROR_S)[:, None]
        misses = (self._onsets - LAGS_S[:, None, None, None] - seen[..., None]) / widths
        peak = math.gamma((freedom + 1) / 2) / math.gamma(freedom / 2) / (math.pi * freedom) ** 0.5
        # The axes are lag, readout, hand and thud.
        self._fits = worths * peak / widths * (1 + misses**2 / freedom) ** (-(freedom + 1) / 2)

    def rough_fit(self) -> Floats:
        """Returns the fit by lag and readout, as if two hands could make the same thud."""
        if_landed = self._fits.sum(axis=3) + 2 * _UNHEARD
        return np.asarray((self._chances * if_landed + 1 - self._chances).prod(axis=2))

    def share_out(
        self, times: Floats, lag: Indices, readout: Indices, rng: np.random.Generator
    ) -> tuple[Floats, Floats, Floats]:
        """In each way, the hands take thuds in a random order, or keep their `times` unheard.

        Returns their new times, how well each way fits, and each hand's thud (NaN if unheard).
        A landing that did not happen is at infinity.
        """
        ways, count = np.arange(len(times)), len(self._onsets)
        fit, heard = np.ones(len(times)), np.full_like(times, np.nan)
        is_free, lags = np.ones((len(times), count + 1)), LAGS_S[lag]
        chances = np.tile(self._chances, (len(times), 1))
        for hand in rng.random(times.shape).argsort(axis=1).T if count else ():
            chance = self._chances[hand]
            unheard = chance * self._unheard(times[ways, hand] + lags)
            fits, silent = chance[:, None] * self._fits[lag, readout, hand], unheard + 1 - chance
            options = np.column_stack([fits, silent]) * is_free
            chances[ways, hand] = unheard / silent
            running = options.cumsum(axis=1)
            choice = (running < (1 - rng.random((len(times), 1))) * running[:, -1:]).sum(axis=1)
            fit *= running[:, -1]
            is_free[ways, choice] = choice == count
            heard[ways, hand] = np.append(self._onsets, np.nan)[choice]
        by_ear = heard - lags[:, None] + rng.normal(0, _ONSET_ERROR_S, times.shape)
        by_eye = np.where(rng.random(times.shape) <= chances, times, np.inf)
        return np.where(np.isnan(heard), by_eye, by_ear), fit, heard

    def _unheard(self, sounds_at: Floats) -> Floats:
        since = sounds_at[:, None] - self._onsets
        masked = np.exp(-np.maximum(since - _MERGES_AFTER_S, 0) / _MASKS_FOR_S) * self._masking
        masked = np.where(since > -_MERGES_BEFORE_S, masked, 0).max(axis=1)
        return np.asarray(_UNHEARD + (1 - _UNHEARD) * masked)


def _worth(thud: Thud, loudest_db: float) -> float:
    faintness_db = max(loudest_db - thud.level_db - _FAINT_FROM_DB, 0)
    worth = _WORTH_S * math.exp(min(thud.rise_db - 4, 20) / _RISE_DB_AN_E)
    return min(worth, _MOST_WORTH_S) * math.exp(-faintness_db / _FAINTNESS_DB_AN_E)
