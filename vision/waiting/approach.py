"""An approach is the strip of table along one arm, with the pile at its top."""

import math

import cv2
import numpy as np

from vision.frame import Image, Point, resized
from vision.table.spotting.tones import BLACK_LEVELS

LENGTH_PX, WIDTH_PX = 64, 40
MAP_SPAN_PX = 11.0  # The picture is first shrunk to this, since one step would alias.
_STEP_SPANS, _FROM_SPANS = 0.115, -0.5

# A slap lasts under a third of a second, so that long before it lands its hand is still waiting.
WAITS_BEFORE_S = 0.33
# The finder sees the approach at these times from the landing, and the checker twice, so far apart.
FINDER_MOMENTS_S = (-WAITS_BEFORE_S, -0.267, -0.2, -0.133, -0.067, 0.033)
CHECKER_STEP_S = 0.067


def table_map(image: Image, span_px: float) -> Image:
    zoom = MAP_SPAN_PX / span_px
    size = [max(round(side * zoom), 1) for side in image.shape[1::-1]]
    return resized(image, size)


class Approach:
    """`pile` and `span_px` are in the pixels of the maps that it cuts."""

    def __init__(self, pile: Point, span_px: float, direction: float) -> None:
        down = span_px * np.array([math.cos(direction), math.sin(direction)])
        across = np.array([down[1], -down[0]])
        corner = pile + _FROM_SPANS * down - across * _STEP_SPANS * WIDTH_PX / 2
        self._to_map = np.column_stack([across * _STEP_SPANS, down * _STEP_SPANS, corner])

    def of(self, picture: Image) -> Image:
        """What lies outside the picture repeats its edge, so that the edge is no outline."""
        return self._cut(picture, cv2.BORDER_REPLICATE)

    def shown_by(self, picture: Image) -> Image:
        """Returns 1 where the approach is in the picture."""
        return self._cut(np.ones(picture.shape[:2], np.float32), cv2.BORDER_CONSTANT)

    def places_of(self, points: Image) -> Image:
        from_map = cv2.invertAffineTransform(self._to_map)
        return np.asarray(points @ from_map[:, :2].T + from_map[:, 2])

    def _cut(self, picture: Image, border: int) -> Image:
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(
            picture, self._to_map, (WIDTH_PX, LENGTH_PX), flags=flags, borderMode=border
        )


def tones_of(strips: Image, shown: Image) -> Image:
    """Returns logarithms about their mean, with colours before rows, and 0 outside the picture."""
    tones = np.log(np.moveaxis(strips, -1, -3).astype(np.float32) + BLACK_LEVELS)
    mean = (tones[0] * shown).sum() / (3 * shown.sum() + 1)
    return np.asarray((tones - mean) * shown, np.float32)
