"""Layers are cut-out pictures that are laid over one another."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from simulator.common.arrays import Floats, Pixels


@dataclass(frozen=True)
class Box:
    """A box covers whole pixels of the picture. `right` and `bottom` are just outside."""

    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def around(points: Floats, margin: float = 0) -> "Box":
        flat = points.reshape(-1, 2)
        left, top = np.floor(flat.min(axis=0) - margin)
        right, bottom = np.ceil(flat.max(axis=0) + margin)
        return Box(int(left), int(top), int(right), int(bottom))

    def within(self, other: "Box") -> "Box | None":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, right, bottom) if right > left and bottom > top else None

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    @property
    def corners(self) -> Floats:
        columns, rows = (self.left, self.right), (self.top, self.bottom)
        return np.array([(column, row) for column in columns for row in rows], float)

    def to_pixels(self, size: tuple[int, int]) -> Floats:
        """Returns the matrix from picture coordinates to this box's pixels, drawn at `size`."""
        across, down = np.divide(size, self.size)
        shift_x, shift_y = -self.left * across - 0.5, -self.top * down - 0.5
        return np.array([[across, 0, shift_x], [0, down, shift_y], [0, 0, 1]])


@dataclass(frozen=True, eq=False)
class Layer:
    """The `pixels` are premultiplied BGRA, and fill `box`."""

    box: Box
    pixels: Pixels

    @cached_property
    def _see_through(self) -> Pixels:
        clear = cv2.bitwise_not(cv2.extractChannel(self.pixels, 3))
        return cv2.merge([clear] * 4)

    def lay_on(self, canvas: Pixels) -> None:
        under = canvas[self.box.top : self.box.bottom, self.box.left : self.box.right]
        cv2.multiply(under, self._see_through, dst=under, scale=1 / 255)
        cv2.add(under, self.pixels, dst=under)


def average(pictures: Sequence[Pixels]) -> Pixels:
    """Returns what one exposure makes of these equal parts of it."""
    while len(pictures) % 2 == 0:
        pairs = zip(pictures[::2], pictures[1::2], strict=True)
        pictures = [cv2.addWeighted(first, 0.5, second, 0.5, 0) for first, second in pairs]
    mean = pictures[0]
    for count, picture in enumerate(pictures[1:], start=2):
        mean = cv2.addWeighted(mean, 1 - 1 / count, picture, 1 / count, 0)
    return mean
