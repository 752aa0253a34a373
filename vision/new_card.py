"""Reads the card of one flip from the few looks that show it best."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.cards import CardReader, Reading
from vision.history import Look

_INK_DARKNESS = 0.22  # creases in skin and grain in wood are fainter
_INK_SHIMMER = np.ones((3, 3), np.uint8)


class NewCard:
    """`before` are looks at the pile without it. `read_in` is the look that gave `reading`."""

    def __init__(self, reader: CardReader, before: Sequence[Look]) -> None:
        self._reader, self._before = reader, before
        self.reading: Reading | None = None
        self.read_in: Look | None = None
        self.tried_to = -math.inf

    @property
    def is_sure(self) -> bool:
        return self.reading is not None and self.reading.is_sure

    def read(self, looks: Sequence[Look], tries: int) -> None:
        earlier = [look.close_up for look in self._before]
        for look in by_new_print(looks, self._before)[:tries]:
            if self.is_sure:
                return
            reading = self._reader.new_card(look.close_up, earlier)
            if reading and (not self.reading or reading.confidence > self.reading.confidence):
                self.reading, self.read_in = reading, look

    def read_whatever_is_on_top(self, looks: Sequence[Look]) -> None:
        """A card that lands square on its twin brings no new print."""
        for look in by_new_print(looks, before=())[:1]:
            if reading := self._reader.uncovered_card(look.close_up):
                self.reading, self.read_in = reading, look


def by_new_print(looks: Sequence[Look], before: Sequence[Look]) -> list[Look]:
    """The looks with the most print that was not there before come first."""
    if not looks:
        return []
    known = np.max([np.zeros_like(looks[0].darkness), *(old.darkness for old in before)], axis=0)
    is_unknown = cv2.dilate(known, _INK_SHIMMER) < _INK_DARKNESS / 2
    return sorted(
        looks, key=lambda look: -np.count_nonzero((look.darkness > _INK_DARKNESS) & is_unknown)
    )
