"""The spotting networks see the tones of an unrolled picture, and of some before it."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.frame import Image

# In steps: what has just moved, what is moving, and what is new.
LAGS = (1, 4, 16)
INPUTS = ("now", *(f"before_{lag}" for lag in LAGS))
# Keeps the noise of dark pixels from looking like large ratios.
BLACK_LEVELS = 20.0

_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + BLACK_LEVELS)


class Tones:
    """Tones are logarithms, in which dim and bright rooms change alike. Colours come before rows.

    It begins as if nothing had moved before the `first` picture.
    """

    def __init__(self, first: Image) -> None:
        self._kept = [_tones_of(first)] * max(LAGS)

    def follow(self, pictures: Sequence[Image]) -> dict[str, Image]:
        """Returns a network's inputs for these steps."""
        film = self._kept + [_tones_of(picture) for picture in pictures]
        self._kept = film[len(pictures) :]
        lagged = (film[max(LAGS) - lag :][: len(pictures)] for lag in (0, *LAGS))
        return {name: np.array([tones]) for name, tones in zip(INPUTS, lagged, strict=True)}


def _tones_of(picture: Image) -> Image:
    planes = picture.transpose(2, 0, 1)
    return cv2.LUT(planes.reshape(3, -1), _LOGARITHMS).reshape(planes.shape)
