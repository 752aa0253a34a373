"""This module finds card-like things that have come to lie on the table since the first frame."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision.frame import Frame, Image

_EVERY_S = 0.15
_LEAST_SLOPE = 0.014  # in natural logarithms a pixel; set on simulated tables
_NOISES_IN_AN_EDGE = 3.2
_SOFTENING_PX, _RIM_PX = 1.0, 3.0  # an edge is found that much wider than it is
_BLACK_LEVELS = 20.0
_MOST_CHANGED_SHARE = 0.35  # or the camera was moved
_AREA_SHARES = (0.0012, 0.09)  # of the picture: a card from 28 to 240 px wide at 720p
_LEAST_FILL = 0.72  # of the rectangle round it: a hand has fingers
_MOST_ELONGATION = 5.0  # a card seen from 75 degrees off vertical
_MOST_MOVING_SHARE = 0.15
_CARD_LENGTH_IN_WIDTHS = 1.4
_SPECK, _GAP = np.ones((7, 7), np.uint8), np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class NewCard:
    """Both values are in pixels. `width_px` is the width of a card with the same area."""

    centre: complex
    width_px: float


class NewCardFinder:
    """An arm reaches the picture's edge, so only what lies apart from every arm is found."""

    def __init__(self) -> None:
        self._t = -math.inf
        self._first: Image | None = None
        self._latest: Image | None = None

    def process(self, frame: Frame) -> list[NewCard]:
        if frame.t - self._t < _EVERY_S:
            return []
        soft = cv2.GaussianBlur(frame.image.astype(np.float32), (0, 0), _SOFTENING_PX)
        tones = np.log(soft + _BLACK_LEVELS)
        before, self._latest, self._t = self._latest, tones, frame.t
        if self._first is None or before is None:
            self._first = tones
            return []
        changed = _differs(tones, self._first)
        if changed.mean() > _MOST_CHANGED_SHARE:
            self._first = tones
            return []
        changed = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, _GAP)
        return list(_cards(changed, _differs(tones, before)))


def _differs(tones: Image, other: Image) -> Image:
    """Returns where an edge has come or gone. Shadows, flicker and exposure change only softly."""
    change = tones - other
    across, down = (cv2.Sobel(change, -1, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
    blue, green, red = cv2.split(cv2.magnitude(across, down))
    slope = np.maximum(np.maximum(blue, green), red)
    noise = float(np.median(slope[::4, ::4]))
    return np.asarray(slope > max(_LEAST_SLOPE, _NOISES_IN_AN_EDGE * noise), np.uint8)


def _cards(changed: Image, moving: Image) -> Iterator[NewCard]:
    height, width = changed.shape
    filled = np.zeros_like(changed)
    outlines, _ = cv2.findContours(changed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    cv2.drawContours(filled, outlines, -1, (1,), cv2.FILLED)
    solid = cv2.morphologyEx(filled, cv2.MORPH_OPEN, _SPECK)
    for outline in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, across, down = cv2.boundingRect(outline)
        area, (centre, sides, _) = cv2.contourArea(outline), cv2.minAreaRect(outline)
        if (
            min(left, top, width - left - across, height - top - down) > 1
            and _AREA_SHARES[0] < area / changed.size < _AREA_SHARES[1]
            and area > _LEAST_FILL * sides[0] * sides[1]
            and max(sides) < _MOST_ELONGATION * min(sides)
            and moving[top : top + down, left : left + across].mean() < _MOST_MOVING_SHARE
        ):
            yield NewCard(complex(*centre), math.sqrt(area / _CARD_LENGTH_IN_WIDTHS) - _RIM_PX)
