"""The overview is a small square round the pile, from which every network's view is cut.

Lengths are in spans. A span is half the side of a square as large as the marked pile, which is
about 7.5 cm. Directions are in radians, clockwise from the picture's right.
"""

import cv2
import numpy as np

from vision.frame import Image, Point, shrunk_by

SPAN_PX = 14
SIDE_PX = 120  # holds a hand on the pile, and most of its forearm
MIDDLE_PX = (SIDE_PX - 1) / 2


class Overview:
    """It serves frames of one size. What lies outside the frame is black."""

    def __init__(self, centre: Point, span_px: float, width: int, height: int) -> None:
        zoom = span_px / SPAN_PX
        shrink = max(1, min(int(zoom), width, height))  # whole factors are fastest
        reach = zoom * SIDE_PX / 2 + shrink
        corner = np.clip(np.subtract(centre, reach), 0, (width - shrink, height - shrink))
        left, top = corner.astype(int)
        right, bottom = np.minimum(np.add(centre, reach), (width, height)).astype(int)
        across, down = (max(1, side // shrink) * shrink for side in (right - left, bottom - top))
        self._window, self._shrink = np.s_[top : top + down, left : left + across], shrink
        middle = np.subtract(centre, (left, top)) / shrink - 0.5
        scale = shrink / zoom
        self._warp = np.column_stack([scale * np.eye(2), MIDDLE_PX - scale * middle])

    def of(self, image: Image) -> Image:
        small = shrunk_by(image[self._window], self._shrink)
        return cv2.warpAffine(small, self._warp, (SIDE_PX, SIDE_PX))
