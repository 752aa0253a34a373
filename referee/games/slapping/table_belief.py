"""Keeps what the races so far have shown of one camera, one microphone and these players."""

from typing import NamedTuple

import numpy as np

from referee.games.slapping.landing_chances import Floats, Indices

# The sound may lag the picture by these. Webcams run up to 130 ms late, and files go either way.
LAGS_S = np.arange(-200, 151) / 1000
# Most webcams' readouts are in the upper half of their range.
_READOUT_CHANCES = np.array([2, 1, 2, 3, 3, 3, 3]) / 17
_USUAL_LAG_S = 0.06
_LAG_DRIFT_TICKS = 2.5  # The lag drifts by about this many milliseconds between two races.
_FORGETTING = 0.02  # This is the chance that the equipment has changed, or that a race misled.
# A microphone misses one of these shares of the slaps that nothing masks.
_UNHEARD, _UNHEARD_CHANCES = np.array([0.015, 0.08, 0.4]), np.array([0.8, 0.17, 0.03])
# Before any race, so many of so many hands are taken to have come down twice.
_USUAL_TWICE, _USUAL_HANDS = 0.3, 12.0
_REMEMBERED_SHARE = 0.9


class Equipment(NamedTuple):
    """Each entry is a lag, a readout and a microphone that were drawn, and has a `weight`."""

    lag: Indices
    readout: Indices
    microphone: Indices
    weight: Floats

    @property
    def unheard(self) -> Floats:
        return np.asarray(_UNHEARD[self.microphone])


class TableBelief:
    def __init__(self) -> None:
        lags = 1 / (1 + (LAGS_S / _USUAL_LAG_S) ** 2)
        self._usual = np.outer(lags / lags.sum(), _READOUT_CHANCES)
        self._timing, self._microphone = self._usual, _UNHEARD_CHANCES
        self._twice = self._hands = 0.0

    def restlessness(self, twice: int, hands: int) -> float:
        """Returns how many times oftener than usual hands come down twice, with this race's."""
        share = (_USUAL_TWICE + self._twice + twice) / (_USUAL_HANDS + self._hands + hands)
        return max(share * _USUAL_HANDS / _USUAL_TWICE, 1.0)

    def expect(self, values: Floats, fit: Floats) -> float:
        """Returns the mean of values by lag and readout, once a race has had this `fit`."""
        return float(np.average(values, weights=self._timing * fit))

    def draw(self, count: int, favour: Floats, rng: np.random.Generator) -> Equipment:
        """Lags and readouts that have `favour` are drawn more often, and then count for less."""
        chances = (self._timing * favour).ravel()
        cells = rng.choice(len(chances), count, p=chances / chances.sum())
        lag, readout = np.unravel_index(cells, favour.shape)
        microphone = rng.choice(len(_UNHEARD), count, p=self._microphone)
        return Equipment(lag, readout, microphone, 1 / favour[lag, readout])

    def learn_habits(self, twice: int, hands: int) -> None:
        self._twice = _REMEMBERED_SHARE * self._twice + twice
        self._hands = _REMEMBERED_SHARE * self._hands + hands

    def learn_equipment(self, equipment: Equipment, weights: Floats) -> None:
        timing = np.zeros_like(self._timing)
        np.add.at(timing, (equipment.lag, equipment.readout), weights)
        ticks = np.arange(len(LAGS_S))
        timing = np.exp(-0.5 * ((ticks[:, None] - ticks) / _LAG_DRIFT_TICKS) ** 2) @ timing
        self._timing = _remembered(timing, self._usual)
        heard = np.bincount(equipment.microphone, weights, len(_UNHEARD)).astype(float)
        self._microphone = _remembered(heard, _UNHEARD_CHANCES)


def _remembered(weights: Floats, usual: Floats) -> Floats:
    return np.asarray((1 - _FORGETTING) * weights / weights.sum() + _FORGETTING * usual)
