"""This module notices when the light jumps, which may blind the camera for a moment."""

import math
from collections import deque

import numpy as np

from vision.frame import Image
from vision.table.spotting.tones import BLACK_LEVELS

_OVER_STEPS, _GREEN = 3, 1
_JUMP = 0.25  # in natural logarithms: more than flicker, or a camera that adapts
_SHARE = 0.85  # of the table round the pile. Hands never change so much of it at once


class LightWatch:
    def __init__(self) -> None:
        self._earlier: deque[Image] = deque(maxlen=_OVER_STEPS)
        self._jumped_at = -math.inf

    def jumped_at(self, t: float, picture: Image) -> float:
        """Take the next unrolled picture, and return when the light last jumped."""
        tones = np.log(picture[::4, ::4, _GREEN] + BLACK_LEVELS)
        if self._earlier:
            change = tones - self._earlier[0]
            if max(np.count_nonzero(way * change > _JUMP) for way in (1, -1)) > _SHARE * tones.size:
                self._jumped_at = t
        self._earlier.append(tones)
        return self._jumped_at
