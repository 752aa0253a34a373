"""This module says how far off vertical a camera looks, by the shapes of cards on the table.

A slant squeezes the table one way, by its cosine. The right stretch gives every card square
corners and its true shape again.
"""

from collections.abc import Sequence

import numpy as np

from vision.frame import Image
from vision.setup import thresholds as tuned

_SLANTS_DEG = np.arange(0, 80, 2.5)
_SQUEEZED_WAYS_RAD = np.radians(np.arange(0, 180, 7.5))


def slant_of(outlines: Sequence[Image]) -> int:
    """Returns degrees. Each outline is four corners in order. Of two that fit, it takes the less.

    A card that points at the camera from 60 degrees looks like one lying crosswise under it.
    """
    corners = np.asarray(outlines, float) @ (1, 1j)
    sides = corners[:, [1, 3]] - corners[:, [0]] + corners[:, [2]] - corners[:, [3, 1]]
    turned = sides * np.exp(-1j * _SQUEEZED_WAYS_RAD)[:, None, None]
    stretches = 1 / np.cos(np.radians(_SLANTS_DEG))[:, None, None, None]
    restored = stretches * turned.real + 1j * turned.imag
    shapes = np.log(restored[..., 0] / restored[..., 1])
    misfits = np.hypot(
        abs(shapes.real) - np.log(tuned.CARD_LENGTH_IN_WIDTHS), abs(shapes.imag) - np.pi / 2
    )
    costs = np.minimum(misfits, tuned.WORST_MISFIT).mean(axis=2).min(axis=1)
    return round(float(_SLANTS_DEG[(costs + tuned.MISFIT_A_DEGREE * _SLANTS_DEG).argmin()]))
