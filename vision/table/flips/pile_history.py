"""This module keeps the latest close-ups of the pile, which are called looks."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.frame import Image, Point, resized, sampled
from vision.table.flips import thresholds as tuned

_INK_SIDE_PX = 200  # strokes of print are 1 to 3 px wide at this size
_STROKE = np.ones((5, 5), np.uint8)
_BLACK_LEVELS = 30  # keeps the noise of dark pixels from passing for print


@dataclass(frozen=True, eq=False)
class PileView:
    """The close-up begins at `origin` in the frame, and has `zoom` pixels for each of those."""

    t: float
    close_up: Image
    origin: Point = (0, 0)
    zoom: float = 1.0

    def from_frame(self, points: Image) -> Image:
        return np.asarray((points - self.origin) * self.zoom, np.float32)

    def seen_from(self, origin: Point) -> "PileView":
        """Returns the same look, as if it had been cut where the pile has since moved."""
        if origin == self.origin:
            return self
        x, y = np.subtract(origin, self.origin) * self.zoom
        shift = np.array([[1, 0, x], [0, 1, y], [0, 0, 1]])
        shifted = sampled(self.close_up, shift, self.close_up.shape[1::-1])
        return PileView(self.t, shifted, origin, self.zoom)

    @cached_property
    def darkness(self) -> Image:
        """Returns how much darker each pixel is than its surroundings, as a share of light."""
        grey = cv2.cvtColor(self.close_up, cv2.COLOR_BGR2GRAY)
        zoom = _INK_SIDE_PX / max(grey.shape)
        size = [max(1, round(side * zoom)) for side in grey.shape[::-1]]
        small = resized(grey, size).astype(np.float32)
        ground = cv2.morphologyEx(small, cv2.MORPH_CLOSE, _STROKE)
        return (ground - small) / (ground + _BLACK_LEVELS)


def spaced(looks: Sequence[PileView], count: int) -> list[PileView]:
    """Returns about `count` of the looks, evenly apart and with the latest."""
    return list(looks[:: -max(1, len(looks) // count)])


class PileHistory:
    def __init__(self, first: PileView) -> None:
        self._looks = deque([first])

    @property
    def now(self) -> float:
        return self._looks[-1].t

    @property
    def origin(self) -> Point:
        return self._looks[-1].origin

    def add(self, look: PileView) -> None:
        if look.origin != self._looks[-1].origin:
            self._looks = deque(each.seen_from(look.origin) for each in self._looks)
        self._looks.append(look)
        while look.t - self._looks[0].t > tuned.HISTORY_S:
            self._looks.popleft()

    def between(self, start: float, end: float) -> list[PileView]:
        return [look for look in self._looks if start <= look.t <= end]
