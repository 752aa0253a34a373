"""The part of the picture that matters, and where the pile and the seats are in it.

Lengths in `vision` are in spans. A span is half the side of a square as large as the marked
pile: about 7.5 cm, which is also about the side of a square as large as one card.
"""

import math

import cv2
import numpy as np

from vision.frame import Box, Camera, Image

_VIEW_SPANS = 3.4  # from the pile's centre: a hand on the pile and half of its forearm
_SPAN_PX = 34  # in the working picture: fingers still show, and a frame costs a few ms
_CLOSE_UP_MARGIN_SPANS = 0.35  # cards land partly outside the marked pile
_CLOSE_UP_MAX_PX = 640  # more shows the reader nothing new, and fills the history
_OUTSIDE_SPANS = 0.8  # no card sticks out this far from the marked pile
_CORE_SPANS = 0.55  # the middle of the pile, which a slap covers


class Layout:
    """For frames of one size. Masks and positions are in the small working picture."""

    def __init__(self, camera: Camera, pile: Box, width: int, height: int) -> None:
        left, top, right, bottom = np.multiply(pile, (width, height, width, height))
        centre = np.array([left + right, top + bottom]) / 2
        span = max(8.0, math.sqrt((right - left) * (bottom - top)) / 2)
        self._shrink = max(1, round(span / _SPAN_PX))  # whole factors shrink fastest

        def window(reach: Image) -> tuple[slice, slice]:
            x0, y0 = np.maximum(centre - reach, 0).astype(int)
            x1, y1 = np.minimum(centre + reach, (width, height)).astype(int)
            step = self._shrink
            return slice(y0, y1 - (y1 - y0) % step), slice(x0, x1 - (x1 - x0) % step)

        half = np.array([right - left, bottom - top]) / 2
        self._view = window(np.maximum(_VIEW_SPANS * span, half + span))
        self._close_up = window(half + _CLOSE_UP_MARGIN_SPANS * span)
        corner = np.array([self._view[1].start, self._view[0].start])
        self.span = span / self._shrink
        self.centre = (centre - corner) / self._shrink - 0.5
        rows, columns = ((part.stop - part.start) // self._shrink for part in self._view)
        self.shape = (rows, columns)

        y, x = np.indices(self.shape)
        dx, dy = x - self.centre[0], y - self.centre[1]
        beyond_pile = np.maximum(abs(dx) - half[0] / self._shrink, abs(dy) - half[1] / self._shrink)
        on_border = (x == 0) | (y == 0) | (x == columns - 1) | (y == rows - 1)
        self.pile = beyond_pile <= 0
        self.core = np.hypot(dx, dy) <= _CORE_SPANS * self.span
        self.outside = beyond_pile > self.span * np.where(on_border, 0.3, _OUTSIDE_SPANS)
        self.seats = {
            player: math.atan2(seat[1] * height - centre[1], seat[0] * width - centre[0])
            for player, seat in camera.seats.items()
        }

    def working_picture(self, image: Image) -> Image:
        return cv2.resize(image[self._view], self.shape[::-1], interpolation=cv2.INTER_AREA)

    def close_up(self, image: Image) -> Image:
        """The pile at the camera's own sharpness, for reading."""
        pile = image[self._close_up]
        zoom = _CLOSE_UP_MAX_PX / max(pile.shape[:2])
        if zoom >= 1:
            return pile.copy()
        return cv2.resize(pile, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)

    def area(self, mask: Image) -> float:
        """In square spans, which is roughly in cards."""
        return float(np.count_nonzero(mask) / self.span**2)

    def pixels(self, spans: float) -> int:
        """The nearest odd number of pixels, as kernels need."""
        return round(spans * self.span) | 1


def angle_between(one: float, other: float) -> float:
    """In radians, from 0 to pi."""
    return abs((one - other + math.pi) % math.tau - math.pi)
