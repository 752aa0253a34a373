"""Moves a phone's times onto our clock, whatever the network's delays.

Nothing arrives before it was sent. So each request gives a ceiling for the offset between the two
clocks, and each answer gives a floor. The offset is the line that runs between the lowest ceilings
and the highest floors, which the late messages cannot move.
"""

import math
from collections import deque
from collections.abc import Iterable

import numpy as np

_REMEMBERED_S, _MOST_REMEMBERED = 60.0, 2000  # A crystal's rate changes as the phone warms up.
_FORGOTTEN_S = 45.0  # After a longer silence, the few old bounds would suit any drift.
_DRIFTS = np.linspace(-2e-3, 2e-3, 161)
_USUAL_DRIFT = 2e-4  # Crystals differ by a quarter of this.
_TICK_S = 0.002  # Browsers round their clocks to a millisecond.
_JUMP_S = 0.008
_GLIDE_S = 1.0  # A better offset is taken up this slowly, so that no race is stretched by it.
_REFIT_S = 0.5
_YOUNG_SHARE = 0.2  # At first it refits and glides in this share of its age.


class PhoneClock:
    """It starts afresh after a long silence, and when the phone's clock jumps, as at a reload."""

    def __init__(self) -> None:
        self._ceilings = deque[tuple[float, float]](maxlen=_MOST_REMEMBERED)
        self._floors = deque[tuple[float, float]](maxlen=_MOST_REMEMBERED)
        self._fitted_at = self._began_at = math.nan
        self._offset = self._drift = self._margin = self._still_to_glide = 0.0

    @property
    def is_known(self) -> bool:
        return not math.isnan(self._fitted_at)

    def note(self, sent: float, arrived: float, echoes: Iterable[tuple[float, float]]) -> None:
        """Takes a request's two times, and those of earlier answers, with ours first."""
        floors = [(received, replied - received) for replied, received in echoes]
        floors = [floor for floor in floors if floor[0] > sent - _FORGOTTEN_S]
        if self.is_known:
            line, slack = self._line(sent), self._slack(sent)
            has_jumped = arrived - sent < line - slack or any(f > line + slack for _, f in floors)
            if has_jumped or sent > self._floors[-1][0] + _FORGOTTEN_S:
                self._ceilings.clear()
                self._floors.clear()
                self._fitted_at, floors = math.nan, []  # An answer may be from before the jump.
        self._ceilings.append((sent, arrived - sent))
        self._floors += floors
        if self._floors and not sent < self._fitted_at + self._scaled(_REFIT_S):
            self._fit(sent)

    def ours(self, t: float) -> float:
        """Returns our time for the phone's `t`, once the offset `is_known`."""
        since = max(t - self._fitted_at, 0.0)
        glide = math.exp(-since / max(self._scaled(_GLIDE_S), _TICK_S))
        return t + self._line(t) + self._still_to_glide * glide

    def _line(self, t: float) -> float:
        return self._offset + self._drift * (t - self._fitted_at)

    def _slack(self, t: float) -> float:
        """Returns how far the true offset may be from the line, if the clock has not jumped."""
        return self._margin + _JUMP_S + _USUAL_DRIFT * abs(t - self._fitted_at)

    def _scaled(self, seconds: float) -> float:
        return min(_YOUNG_SHARE * (self._fitted_at - self._began_at), seconds)

    def _fit(self, t: float) -> None:
        """Each drift counts by the room that it leaves between the ceilings and the floors."""
        before = self.ours(t) - t if self.is_known else None
        for bounds in (self._ceilings, self._floors):
            while len(bounds) > 1 and bounds[0][0] < t - _REMEMBERED_S:
                bounds.popleft()
        ceilings, floors = np.array(self._ceilings), np.array(self._floors)
        lowest = (ceilings[:, 1] - np.outer(_DRIFTS, ceilings[:, 0] - t)).min(axis=1)
        highest = (floors[:, 1] - np.outer(_DRIFTS, floors[:, 0] - t)).max(axis=1)
        room = lowest - highest
        usual_delay = max(np.median(ceilings[:, 1]) - np.median(floors[:, 1]) - room.max(), _TICK_S)
        likeliness = room * len(ceilings) / usual_delay - np.abs(_DRIFTS) / _USUAL_DRIFT
        weights = np.exp(likeliness - likeliness.max())
        estimates = np.array([(lowest + highest) / 2, _DRIFTS, np.maximum(room / 2, 0)])
        self._offset, self._drift, self._margin = map(float, estimates @ weights / weights.sum())
        self._still_to_glide = 0.0 if before is None else before - self._offset
        self._began_at, self._fitted_at = t if before is None else self._began_at, t
