"""The latest looks, and what they say of where things came from and went."""

import itertools
from collections import deque

import numpy as np

from vision import rays
from vision.layout import Layout
from vision.scene import Look

HISTORY_S = 3.0  # the longest that a hand may lie on a card before the flip is given up
_NEAR_SPANS = (1.0, 1.9)  # from the pile's centre: crossed only on the way to or from the pile
_FAR_SPANS = (2.0, 3.3)
_ARM_DEG = 35
_CURVE_DEG = 40  # how far a hand's way bends between the far band and the near one
_MIN_TRAFFIC = 0.15  # of a ray, summed over looks: a card passing gives more, and noise less


class History:
    def __init__(self, layout: Layout, first: Look) -> None:
        self.looks = deque([first])
        self._near = rays.Band(layout, *_NEAR_SPANS)
        self._far = rays.Band(layout, *_FAR_SPANS)

    @property
    def now(self) -> Look:
        return self.looks[-1]

    def add(self, look: Look) -> None:
        self.looks.append(look)
        while len(self.looks) > 2 and look.t - self.looks[0].t > HISTORY_S:
            self.looks.popleft()

    def between(self, after: float, until: float) -> list[Look]:
        return [look for look in self.looks if after < look.t <= until]

    def at(self, t: float) -> Look:
        """The first look from `t` on, or else the latest."""
        return next((look for look in self.looks if look.t >= t), self.now)

    def way_in(self, after: float, until: float) -> tuple[float, float] | None:
        """From which direction most came to the pile: as it arrived, and as it set out."""
        looks = self.between(after, until)
        arriving = [b.new & b.moving & ~a.new for a, b in itertools.pairwise(looks)]
        return self._way(arriving)

    def way_out(self, after: float, until: float) -> tuple[float, float] | None:
        return self._way([look.new & look.moving for look in self.between(after, until)])

    def _way(self, masks: list[np.ndarray]) -> tuple[float, float] | None:
        near, far = (
            rays.smoothed(sum(map(band.share, masks), np.zeros(rays.RAYS)), _ARM_DEG)
            for band in (self._near, self._far)
        )
        if near.max() < _MIN_TRAFFIC:
            return None
        peak = float(rays.ANGLES[near.argmax()])
        arrival = rays.mean_angle(near**2 * rays.near(peak, _ARM_DEG))
        far = far * rays.near(arrival, _CURVE_DEG)
        return arrival, rays.mean_angle(far**2) if far.max() > _MIN_TRAFFIC else arrival
