"""A corridor shows one arm's way to the pile as it lands, turned so that the arm points left."""

import cmath
from collections.abc import Sequence

import cv2
import numpy as np

from vision.frame import Image
from vision.table.spotting.moves import STEP_S
from vision.table.view.overview import MIDDLE_PX, SPAN_PX

SLOTS = np.arange(-4, 5)  # in steps from the landing
LENGTH_PX, BREADTH_PX = 44, 28
_PX_A_SPAN = 8
_PILE_AT_PX = complex(1.5 * _PX_A_SPAN, (BREADTH_PX - 1) / 2)  # fingers reach past the pile


def frames_round(times: Image, t: float) -> tuple[Image, Image]:
    """Returns the frame for each slot round `t`, and by how many steps that frame is late."""
    middle = times[np.abs(times - t).argmin()]
    due = middle + STEP_S * SLOTS
    # The nudge settles ties, which a camera at half the rate makes at every other slot.
    chosen = np.abs(times - due[:, None] + STEP_S / 8).argmin(axis=1)
    return chosen, ((times[chosen] - due) / STEP_S).clip(-2, 2).astype(np.float32)


def cut(overviews: Sequence[Image], direction: float, zoom: float = 1, shift: complex = 0) -> Image:
    """`shift` is in spans."""
    along = cmath.rect(SPAN_PX / _PX_A_SPAN / zoom, direction)
    corner = complex(MIDDLE_PX, MIDDLE_PX) + SPAN_PX * shift - along * _PILE_AT_PX
    columns = np.array([along, 1j * along, corner])
    warp, flags = np.array([columns.real, columns.imag]), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    size = (LENGTH_PX, BREADTH_PX)
    return np.stack([cv2.warpAffine(each, warp, size, flags=flags) for each in overviews])
