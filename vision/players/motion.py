"""This module measures how a crop has moved. A pose is too rough to show quick, small beats."""

import math

import cv2
import numpy as np

from vision.frame import Image, resized
from vision.players import thresholds as tuned

CROP_PX, CELLS = 128, 32
_BLACK_LEVELS = 20.0  # keeps the noise of dark pixels from looking like change
_LEAST_SLOPE = 6.0  # squared levels a pixel: the noise of a flat patch is no movement
_HALF_SIGNALS = np.array([1.2, 1.2, 0.08, 0.4, 0.4], np.float32)
PLANES = len(_HALF_SIGNALS)


class MotionMeter:
    def __init__(self) -> None:
        self._flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
        self._flow.setFinestScale(1)
        self._flow.setPatchStride(3)

    def between(self, before: Image, now: Image, steps: int = 1) -> Image:
        """Returns each cell's move right and down between two grey crops, and its change of tone.

        The two moves then follow again, by a measure that holds only for a pixel or so. Each is
        squeezed to between -1 and 1. The crops are so many `steps` of the network apart.
        """
        flow = -self._flow.calc(now, before, None)  # type: ignore[call-overload]
        old, new = (cv2.GaussianBlur(each.astype(np.float32), (3, 3), 0) for each in (before, now))
        change, mean = new - old, (new + old) / 2
        slopes = [cv2.Sobel(mean, cv2.CV_32F, dx, 1 - dx) / 8 for dx in (1, 0)]
        strength = _pooled(slopes[0] ** 2 + slopes[1] ** 2) + _LEAST_SLOPE
        fine = [_pooled(-change * slope) / strength for slope in slopes]
        tone = _pooled(np.abs(change) / (mean + _BLACK_LEVELS))
        motion = np.dstack([_pooled(flow) / steps, tone, *(each / steps for each in fine)])
        return np.asarray(motion / (np.abs(motion) + _HALF_SIGNALS))


class StillSpace:
    """`stirred_at` is when something first moved among these `cells`, for longer than a blink."""

    def __init__(self, cells: Image) -> None:
        self._cells, self._moving_steps = cells, 0
        self.stirred_at = math.inf

    def add(self, t: float, motion: Image) -> None:
        right, down, tone = motion[self._cells, :3].T
        moving = (np.hypot(right, down) > tuned.STIR_SPEED) & (tone > tuned.STIR_TONE)
        self._moving_steps += int(moving.sum() >= tuned.STIR_CELLS)
        if self._moving_steps >= tuned.STIR_STEPS:
            self.stirred_at = min(self.stirred_at, t)


def mirrored_motion(motion: Image) -> Image:
    return motion[..., ::-1, :] * np.array([-1, 1, 1, -1, 1], np.float32)


def _pooled(field: Image) -> Image:
    return resized(field, (CELLS, CELLS))
