"""The knock network is shown one seat's side of the table, from the table camera."""

import math

import cv2
import numpy as np

from vision.frame import Image, Point
from vision.players.motion import CELLS, CROP_PX

_NEAREST_SPANS, _SIDE_SPANS = 0.8, 7.0
_KNOCK_SPANS, _KNOCK_ASIDE_SPANS = (3.0, 5.8), 1.8


class KnockPatch:
    """The pile is at its top, and the player at its bottom. It serves frames of one size."""

    def __init__(
        self, pile: Point, span_px: float, direction: float, size: tuple[int, int]
    ) -> None:
        step = _SIDE_SPANS * span_px / CROP_PX
        down = np.array([math.cos(direction), math.sin(direction)])
        across = np.array([down[1], -down[0]])
        corner = pile + _NEAREST_SPANS * span_px * down - across * step * CROP_PX / 2
        # Twice as fine and then halved, since one step would alias.
        self._warp = np.column_stack([across * step / 2, down * step / 2, corner])
        cells = (np.arange(CELLS) + 0.5) * step * CROP_PX / CELLS
        places = corner + cells[:, None, None] * down + cells[:, None] * across
        self.in_picture: Image = ((places >= 0) & (places < size)).all(axis=2).astype(np.float32)

    @property
    def knocks_in_view(self) -> float:
        """Returns how much of the place where the player is likely to knock is in the picture."""
        near, far = (
            round((spans - _NEAREST_SPANS) / _SIDE_SPANS * CELLS) for spans in _KNOCK_SPANS
        )
        aside = round(_KNOCK_ASIDE_SPANS / _SIDE_SPANS * CELLS)
        return float(self.in_picture[near:far, CELLS // 2 - aside : CELLS // 2 + aside].mean())

    def crop_of(self, image: Image) -> Image:
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        fine = cv2.warpAffine(image, self._warp, (2 * CROP_PX,) * 2, flags=flags)
        return cv2.resize(cv2.cvtColor(fine, cv2.COLOR_BGR2GRAY), (CROP_PX, CROP_PX))
