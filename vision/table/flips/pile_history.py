"""This module keeps the latest close-ups of the pile, which are called looks."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.frame import Image, resized
from vision.table.flips import thresholds as tuned

_INK_SIDE_PX = 200  # strokes of print are 1 to 3 px wide at this size
_MIDDLE_SIDE_PX = 48  # each pixel averages enough of the camera's to lose their noise
_STROKE = np.ones((5, 5), np.uint8)
_BLACK_LEVELS = 30  # keeps the noise of dark pixels from passing for print or change


@dataclass(frozen=True, eq=False)
class PileView:
    t: float
    close_up: Image

    @cached_property
    def darkness(self) -> Image:
        """Returns how much darker each pixel is than its surroundings, as a share of light."""
        grey = cv2.cvtColor(self.close_up, cv2.COLOR_BGR2GRAY)
        zoom = _INK_SIDE_PX / max(grey.shape)
        size = [max(1, round(side * zoom)) for side in grey.shape[::-1]]
        small = resized(grey, size).astype(np.float32)
        ground = cv2.morphologyEx(small, cv2.MORPH_CLOSE, _STROKE)
        return (ground - small) / (ground + _BLACK_LEVELS)

    @cached_property
    def tones(self) -> Image:
        """Returns each colour's logarithm in the middle, where cards land and no hand waits."""
        height, width = self.close_up.shape[:2]
        middle = self.close_up[height // 4 : height - height // 4, width // 4 : width - width // 4]
        small = resized(middle, (_MIDDLE_SIDE_PX,) * 2)
        return np.log(small.reshape(-1, 3).T.astype(np.float32, order="C") + _BLACK_LEVELS)


def spaced(looks: Sequence[PileView], count: int) -> list[PileView]:
    """Returns about `count` of the looks, evenly apart and with the latest."""
    return list(looks[:: -max(1, len(looks) // count)])


class PileHistory:
    def __init__(self, first: PileView) -> None:
        self._looks = deque([first])

    @property
    def now(self) -> float:
        return self._looks[-1].t

    def add(self, look: PileView) -> None:
        self._looks.append(look)
        while look.t - self._looks[0].t > tuned.HISTORY_S:
            self._looks.popleft()

    def between(self, start: float, end: float) -> list[PileView]:
        return [look for look in self._looks if start <= look.t <= end]
