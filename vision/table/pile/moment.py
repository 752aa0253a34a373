"""A moment is a picture in which the pile may lie still. It tells cards from arms.

An arm is whatever reaches in from the picture's edge. Masks are at half of the picture's size,
unless they are said to be full.
"""

from collections.abc import Collection
from functools import cached_property

import cv2
import numpy as np

from vision.frame import Image, resized
from vision.table.pile import thresholds as tuned
from vision.table.pile.outlines import gaps_in
from vision.table.pile.picture import SIDE_PX, SPAN_PX, PilePicture, mask_of

BOX = (slice(SIDE_PX // 4 - SPAN_PX // 2, SIDE_PX // 4 + SPAN_PX // 2),) * 2
MIDDLE = (slice(SIDE_PX // 4 - SPAN_PX // 3, SIDE_PX // 4 + SPAN_PX // 3),) * 2
_BRIDGE, _BESIDE = np.ones((3, 3), np.uint8), np.ones((5, 5), np.uint8)
_FINGER = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (23, 23))


class Moment:
    """No hand is in the same place in all of the `clear` pictures."""

    def __init__(self, picture: PilePicture, clear: Collection[PilePicture]) -> None:
        self.picture, self._clear = picture, clear

    @cached_property
    def intruding(self) -> Image:
        """Returns where something moves, or lies that was in none of the clear pictures."""
        changed = np.min([self.picture.covers(each) for each in self._clear], axis=0)
        # A plain table also differs from those pictures where all of them had a hand.
        changed &= self.picture.differs_in_colour(min(self._clear, key=lambda each: each.t))
        return cv2.morphologyEx(changed | self.picture.moving, cv2.MORPH_CLOSE, _BRIDGE)

    @cached_property
    def arms(self) -> Image:
        """Returns the arms, with whatever they touch."""
        return _reaching_in(self.intruding)

    @cached_property
    def is_still(self) -> Image:
        """Returns a full mask."""
        return _full(1 - self.picture.moving)

    def still_part(self, mask: Image) -> Image:
        return np.asarray(mask > cv2.dilate(self.picture.moving, _BRIDGE))

    def hidden_of(self, corners: Image) -> Image | None:
        """Returns a full mask of what a hand may hide of a card, or None if no hand is on it."""
        hidden = self._fingers_on(corners)
        if self.picture.moving_share(corners) >= tuned.UNTOUCHED_MOVING_SHARE:
            hidden = cv2.max(hidden, cv2.dilate(self.picture.moving, _BESIDE))
        return _full(hidden) if hidden.any() else None

    def _fingers_on(self, corners: Image) -> Image:
        """A finger lies where an arm comes up to a gap in the card's outline."""
        outside = self.intruding > mask_of(corners, 2, shrink=2)
        arms: Image = cv2.dilate(_reaching_in(outside), _BESIDE)
        entries: Image = arms & mask_of(corners, 2, shrink=2)
        if not (arms & mask_of(corners, shrink=2)).any():
            return np.zeros_like(arms)
        entries &= resized(gaps_in(self.picture, corners) * 255, arms.shape) > 0
        return cv2.dilate(entries, _FINGER)


def _reaching_in(mask: Image) -> Image:
    count, labels = cv2.connectedComponents(mask.astype(np.uint8))
    parts: Image = labels
    is_arm = np.zeros(count, np.uint8)
    is_arm[np.concatenate([parts[0], parts[-1], parts[:, 0], parts[:, -1]])] = 1
    is_arm[0] = 0
    return np.asarray(is_arm[parts])


def _full(mask: Image) -> Image:
    return cv2.resize(mask, (SIDE_PX, SIDE_PX), interpolation=cv2.INTER_NEAREST)
