"""This module follows a pile that creeps or is pushed out of its marked box."""

import math
from collections import deque
from collections.abc import Sequence

import numpy as np

from vision.frame import Box, Image, Point
from vision.table.pile import thresholds as tuned


class PilePlace:
    """`middle` is in pixels of a frame of this `size`. It stays put while cards only scatter."""

    def __init__(self, marked: Box, size: Sequence[int]) -> None:
        corners = np.reshape(marked, (2, 2)) * size
        self._reach = (corners[1] - corners[0]) / 2
        self.span_px = math.sqrt(np.prod(self._reach))
        x, y = corners.mean(axis=0).tolist()
        self.middle: Point = (x, y)
        self._marked = self.middle
        self._cards = deque([np.array(self.middle)], maxlen=tuned.PLACING_CARDS)

    def holds(self, point: Image) -> bool:
        """Returns whether a card with this middle lies well inside the box, marked or moved."""
        reach = tuned.WELL_INSIDE * self._reach
        return any((abs(point - each) < reach).all() for each in (self.middle, self._marked))

    def top_lies_at(self, point: Image, is_new: bool) -> None:
        """An old card that has moved has taken the pile with it."""
        if is_new:
            self._cards.append(point)
        elif len(self._cards) > 1:
            moved = point - self._cards[-1]
            self._cards = deque((each + moved for each in self._cards), tuned.PLACING_CARDS)
        x, y = np.mean(self._cards, axis=0).tolist()
        if math.dist((x, y), self.middle) > tuned.FOLLOWED_FROM_SPANS * self.span_px:
            self.middle = (x, y)

    def go_back(self) -> None:
        """The pile has been gathered."""
        self.middle = self._marked
        self._cards = deque([np.array(self.middle)], maxlen=tuned.PLACING_CARDS)
