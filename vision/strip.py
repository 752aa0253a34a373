"""Compares a wrist and forearm between two looks, in a straight strip that runs along the arm."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.frame import Image
from vision.layout import Layout
from vision.masks import grown, strongest
from vision.scene import Look

_SAMPLES_PER_SPAN = 20
_ARM_SPANS = (0.9, 2.7)  # wrist, cuff and forearm: the part that other hands do not cover
_ARM_HALF_WIDTH_SPANS = 0.5
_SIDEWAYS_SPANS = 0.5  # how far the arm is sought to either side,
_FURTHER_OUT_SPANS = 1.6  # further from the pile,
_FURTHER_IN_SPANS = 0.6  # and nearer to it
_DIFFERENT_TONE = 0.13  # in `Look.tones`: more than a shadow that comes or goes
_BETTER_FIT = 0.65  # a shift must cut the mismatch to this share, or it fits only by chance
_SAME_SHARE = 0.03  # with less of the arm changed, there is no shift to look for


@dataclass(frozen=True)
class Comparison:
    """How an arm differs from an earlier look. Distances are in spans, None if it is not found."""

    changed: float  # the share of the arm
    inward: float | None
    distance: float | None


def _samples(spans: float) -> int:
    return round(spans * _SAMPLES_PER_SPAN)


class Strip:
    """The arm that lies at this angle from the pile, as it is in `look`."""

    def __init__(self, layout: Layout, direction: float, look: Look) -> None:
        along = np.array([math.cos(direction), math.sin(direction)]) * layout.span
        across = np.array([-along[1], along[0]])
        start, half_width = (
            _ARM_SPANS[0] - _FURTHER_IN_SPANS,
            _ARM_HALF_WIDTH_SPANS + _SIDEWAYS_SPANS,
        )
        corner = layout.centre + start * along - half_width * across
        steps = [along / _SAMPLES_PER_SPAN, across / _SAMPLES_PER_SPAN]
        self._to_picture = np.column_stack([*steps, corner])
        self._size = (
            _samples(_ARM_SPANS[1] + _FURTHER_OUT_SPANS - start),
            _samples(2 * half_width),
        )
        self._row, self._column = _samples(_SIDEWAYS_SPANS), _samples(_FURTHER_IN_SPANS)
        self._window = np.s_[self._row : -self._row, self._column : -_samples(_FURTHER_OUT_SPANS)]
        self._tones = self._cut(look.tones, cv2.BORDER_REPLICATE)[self._window]
        arm = self._cut(look.new.view(np.uint8), cv2.BORDER_CONSTANT)[self._window]
        self._arm = grown(arm > 0, 3)  # with its outline

    def compare(self, earlier: Look) -> Comparison:
        then = self._cut(earlier.tones, cv2.BORDER_REPLICATE)
        differs = strongest(cv2.absdiff(then[self._window], self._tones)) > _DIFFERENT_TONE
        changed = int(np.count_nonzero(differs & self._arm)) / max(1, int(self._arm.sum()))
        if changed < _SAME_SHARE:
            return Comparison(changed, 0.0, 0.0)
        mismatch = cv2.matchTemplate(
            then, self._tones, cv2.TM_SQDIFF, mask=self._arm.view(np.uint8)
        )
        row, column = divmod(int(mismatch.argmin()), mismatch.shape[1])
        shift = complex(column - self._column, row - self._row) / _SAMPLES_PER_SPAN
        if mismatch[row, column] > _BETTER_FIT * mismatch[self._row, self._column]:
            return Comparison(changed, None, None)
        return Comparison(changed, shift.real, abs(shift))

    def _cut(self, picture: Image, border: int) -> Image:
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(picture, self._to_picture, self._size, flags=flags, borderMode=border)
