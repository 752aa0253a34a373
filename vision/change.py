"""A second witness to a flip whose name cannot be read: the pile changes, and then lies still."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.frame import Image
from vision.history import Look, spaced

_SIDE_PX = 48  # each pixel averages enough of the camera's to lose their noise
_BLACK_LEVELS = 30  # keeps what noise is left in dark pixels from making large ratios
_NEW_RATIO = 0.15  # in natural logarithms: more than flicker or a soft shadow makes
# Of the pile's middle. A like card on a real, squared pile changed 0.08 or more, and noise none.
_NEW_SHARE = 0.03
_STILL_S = 0.2
_MOST_LOOKS = 6


def has_changed(before: Sequence[Look], after: Sequence[Look]) -> bool:
    if not before or not is_ever_still(after):
        return False
    return _new_share(spaced(before, _MOST_LOOKS), spaced(after, _MOST_LOOKS)) >= _NEW_SHARE


def is_ever_still(looks: Sequence[Look]) -> bool:
    for first in looks:
        last = next((look for look in looks if look.t - first.t >= _STILL_S), None)
        if last and _new_share([first], [last]) < _NEW_SHARE:
            return True
    return False


def _new_share(before: Sequence[Look], after: Sequence[Look]) -> float:
    """A hand that passes is not in every look, and so changes nothing."""
    old, new = (np.stack([_tones(look) for look in looks]) for looks in (before, after))
    ratios = new[:, None] - old
    ratios -= np.median(ratios, axis=(2, 3), keepdims=True)  # the light may have changed
    return float(np.mean(np.abs(ratios).max(axis=4).min(axis=(0, 1)) > _NEW_RATIO))


def _tones(look: Look) -> Image:
    """Of the middle, where every card lands and no hand waits."""
    height, width = look.close_up.shape[:2]
    middle = look.close_up[height // 4 : height - height // 4, width // 4 : width - width // 4]
    small = cv2.resize(middle, (_SIDE_PX, _SIDE_PX), interpolation=cv2.INTER_AREA)
    return np.log(small.astype(np.float32) + _BLACK_LEVELS)
