"""The pile is a second witness to a flip, beside the network: it changes, and then lies still."""

from collections.abc import Sequence

import numpy as np

from vision.table.flips import thresholds as tuned
from vision.table.flips.pile_history import PileHistory, PileView, spaced


class ChangeSpotter:
    def __init__(self, history: PileHistory) -> None:
        self._history = history
        self._still: PileView | None = None

    def has_come_to_rest(self, t: float) -> bool:
        """Returns whether the pile lies still from `t` on, and differs from when it last did."""
        looks = self._history.between(t, t + tuned.STILL_S)
        if len(looks) < 2 or _new_share(looks[:1], looks[-1:]) >= tuned.NEW_SHARE:
            return False
        was, self._still = self._still, looks[0]
        return was is not None and _new_share([was], looks[:1]) >= tuned.NEW_SHARE


def has_changed(before: Sequence[PileView], after: Sequence[PileView]) -> bool:
    if not before or not is_ever_still(after):
        return False
    old, new = spaced(before, tuned.MOST_LOOKS), spaced(after, tuned.MOST_LOOKS)
    return _new_share(old, new) >= tuned.NEW_SHARE


def is_ever_still(looks: Sequence[PileView]) -> bool:
    for first in looks:
        last = next((look for look in looks if look.t - first.t >= tuned.STILL_S), None)
        if last and _new_share([first], [last]) < tuned.NEW_SHARE:
            return True
    return False


def _new_share(before: Sequence[PileView], after: Sequence[PileView]) -> float:
    """A hand that passes is not in every look, and so changes nothing."""
    ratios = np.array([new.tones - old.tones for new in after for old in before])
    middle = ratios.shape[2] // 2
    ratios -= np.partition(ratios, middle)[..., middle, None]  # the light may have changed
    is_new = np.abs(ratios).max(axis=1).min(axis=0) > tuned.NEW_RATIO
    return float(np.count_nonzero(is_new) / is_new.size)
