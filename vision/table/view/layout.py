"""This module says where the pile and the seats are in frames of one size."""

import cmath
import math
from typing import NamedTuple

import numpy as np

from vision.frame import Box, Camera, Frame, Image, Point, shrunk
from vision.table.view.overview import SPAN_PX, Overview

_CLOSE_UP_MARGIN_SPANS = 0.35  # cards land partly outside the marked pile
_CLOSE_UP_MAX_PX = 640  # more shows the reader nothing new, and fills the history
_USUAL_READOUT_S = 0.02
_HALVED_FROM_SPAN_PX = 6 * SPAN_PX  # the overview is still shrunk threefold, and so as smooth


class PileCloseUp(NamedTuple):
    """Its first pixel is at `origin` in the frame, and it has `zoom` pixels for each of those."""

    image: Image
    origin: Point
    zoom: float


class PilePlace(NamedTuple):
    """The pile's `middle` is in fractions of the picture, and its `span` of the picture's width."""

    middle: Point
    span: float


class Layout:
    """`seats` holds each player's direction from the pile."""

    def __init__(self, camera: Camera, pile: Box, width: int, height: int) -> None:
        corners = np.reshape(pile, (2, 2)) * (width, height)
        x, y = corners.mean(axis=0)
        span = math.sqrt(np.prod(corners[1] - corners[0])) / 2
        self.middle, self.span_px = (float(x), float(y)), span
        self._size, self._shape = (width, height), (corners[1] - corners[0]) / 2
        self.box, self._pile = pile, complex(x, y)
        self.look_at(self.middle)
        self._chairs = {
            player: complex(across * width, down * height)
            for player, (across, down) in camera.seats.items()
        }
        self.seats = self.seats_from(self.middle)

    def seats_from(self, middle: Point) -> dict[str, float]:
        """Returns each player's direction from a pile that has moved there."""
        return {player: cmath.phase(at - complex(*middle)) for player, at in self._chairs.items()}

    def place_at(self, middle: Point) -> PilePlace:
        (x, y), (width, height) = middle, self._size
        return PilePlace((x / width, y / height), self.span_px / width)

    def look_at(self, middle: Point) -> None:
        """Centre the overview there, which is at first on the marked pile."""
        (x, y), span, (width, height) = middle, self.span_px, self._size
        self.overview = Overview(middle, span, width, height)
        is_large = span >= _HALVED_FROM_SPAN_PX and min(width, height) > 1
        self._halved = is_large and Overview((x / 2, y / 2), span / 2, width // 2, height // 2)

    def shutter_at(self, direction: float, spans: float) -> tuple[float, float]:
        """Returns the row, from 0 to 1, of a place so far from the pile, and the doubt in seconds.

        A phone held upright reads its columns instead, and nothing says from which side.
        """
        (width, height), way = self._size, cmath.rect(spans * self.span_px, direction)
        if height > width:
            return 0.5, abs(way.real) / width * _USUAL_READOUT_S
        return min(max((self._pile + way).imag / height, 0.0), 1.0), 0.0

    def overview_of(self, frame: Frame) -> Image:
        return self._halved.of(frame.halved) if self._halved else self.overview.of(frame.image)

    def close_up(self, image: Image) -> Image:
        """Returns the pile at the camera's own sharpness, for reading."""
        return self.close_up_at(image, self.middle).image

    def close_up_at(self, image: Image, middle: Point) -> PileCloseUp:
        """Returns a close-up of a pile that has moved there. Its size is always the same."""
        reach = self._shape + _CLOSE_UP_MARGIN_SPANS * self.span_px + 1
        first, last = (np.add(self.middle, way * reach).clip(0, self._size) for way in (-1, 1))
        size = last.astype(int) - first.astype(int)
        moved = first + np.subtract(middle, self.middle)
        left, top = moved.clip(0, self._size - size).astype(int).tolist()
        cut = shrunk(image[top : top + size[1], left : left + size[0]], _CLOSE_UP_MAX_PX).copy()
        return PileCloseUp(cut, (left, top), len(cut) / size[1])
