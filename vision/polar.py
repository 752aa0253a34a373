"""Unrolls the table round the pile, so that every seat looks alike: each row is one direction.

Lengths are in spans. A span is half the side of a square as large as the marked pile, which is
about 7.5 cm. Directions are in radians, clockwise from the picture's right.
"""

import math

import cv2
import numpy as np

from vision.frame import Image, Point

DIRECTIONS = 96
RINGS = 32
REACH_SPANS = 4.2  # a hand on the pile, and most of its forearm
_SPAN_PX = 14  # shrinking to about this averages the pixels that one sample stands for

# Closer together near the pile, where cards and fingers are.
_STEPS = (np.arange(RINGS) + 0.5) / RINGS
_RADII_SPANS = REACH_SPANS * _STEPS * (0.65 + 0.35 * _STEPS)
_ANGLES = (np.arange(DIRECTIONS) + 0.5) * math.tau / DIRECTIONS


class PolarView:
    """For frames of one size. What lies outside the frame is black."""

    def __init__(self, centre: Point, span_px: float, width: int, height: int) -> None:
        shrink = max(1, min(int(span_px / _SPAN_PX), width, height))  # whole factors are fastest
        reach = REACH_SPANS * span_px + shrink
        left, top = np.maximum(np.subtract(centre, reach), 0).astype(int)
        right, bottom = np.minimum(np.add(centre, reach), (width, height)).astype(int)
        self._size = (max(1, (right - left) // shrink), max(1, (bottom - top) // shrink))
        self._window = np.s_[
            top : top + self._size[1] * shrink, left : left + self._size[0] * shrink
        ]
        offsets = span_px * _RADII_SPANS * np.exp(1j * _ANGLES)[:, None]
        points = (complex(centre[0] - left, centre[1] - top) + offsets) / shrink - (0.5 + 0.5j)
        self._xs, self._ys = points.real.astype(np.float32), points.imag.astype(np.float32)

    def unroll(self, image: Image) -> Image:
        """DIRECTIONS rows of RINGS pixels, from the pile outwards."""
        small = cv2.resize(image[self._window], self._size, interpolation=cv2.INTER_AREA)
        return cv2.remap(small, self._xs, self._ys, cv2.INTER_LINEAR)
