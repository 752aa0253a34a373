"""Finds the speaker and follows them, with one run of the pose model at a time."""

import itertools
import math

import numpy as np

from vision.frame import Image, Point
from vision.players.pose import EARS, NOSE, SHOULDERS, Pose, PoseFinder, Stance

_CHEST_BELOW_M, _MARK_SLIP_M = 0.1, 0.3
# How much of a person the picture's height may hold: a laptop at arm's length sees half a metre.
_PICTURE_HEIGHTS_M = (0.85, 0.55, 1.3, 2.1)
# With no seat, where to try for a neck, in fractions of the picture.
_LIKELY_NECKS = ((0.5, 0.55), (0.5, 0.3), (0.35, 0.6), (0.65, 0.6))
_OFF_CENTRE_WIDTHS = 0.25
_LEAST_CLARITY, _WORTH_FOLLOWING = 0.4, 0.1
_SETTLED_M, _SETTLED_GROWTH = 0.1, 0.25
_MOST_MISSES = 4
_DOUBT_EVERY = 12  # looks, while the one who is followed sits off the middle


class Speaker:
    """`seat` is their chest in fractions of the picture; with None, the large, central person."""

    def __init__(self, seat: Point | None, finder: PoseFinder) -> None:
        self._seat, self._finder = seat, finder
        self.stance: Stance | None = None
        self._guesses = itertools.cycle(
            itertools.product([seat] if seat else _LIKELY_NECKS, _PICTURE_HEIGHTS_M)
        )
        self._lead: Stance | None = None
        self._leads = self._misses = self._looks = 0

    def look(self, image: Image) -> Pose | None:
        """Their pose, unless this look went on searching."""
        self._looks += 1
        if self.stance is None or self._lead or self._is_in_doubt(image, self.stance):
            return self._search(image)
        pose = self._finder.find(image, self.stance)
        if _clarity(pose) < _LEAST_CLARITY or not self._is_seated(image, pose.stance):
            self._misses += 1
            if self._misses > _MOST_MISSES:
                self.stance, self._lead = None, self.stance
            return None
        was, now, self._misses = self.stance, pose.stance, 0
        x, y = np.mean([was.neck, now.neck], axis=0).tolist()
        self.stance = Stance((x, y), was.px_per_m**0.8 * now.px_per_m**0.2)
        return pose

    def _is_in_doubt(self, image: Image, stance: Stance) -> bool:
        is_aside = _off_centre(image, stance) > _OFF_CENTRE_WIDTHS / 2
        return self._seat is None and is_aside and self._looks % _DOUBT_EVERY == 0

    def _search(self, image: Image) -> Pose | None:
        expected = self._lead or self._guess(image)
        pose = self._finder.find(image, expected)
        found, clarity = pose.stance, _clarity(pose)
        self._lead, self._leads = None, self._leads + 1 if self._lead else 0
        if clarity < _WORTH_FOLLOWING or not self._is_seated(image, found):
            return None
        has_settled = (
            math.dist(found.neck, expected.neck) < _SETTLED_M * found.px_per_m
            and abs(math.log(found.px_per_m / expected.px_per_m)) < _SETTLED_GROWTH
        )
        if not has_settled or clarity < _LEAST_CLARITY:
            self._lead = found if self._leads < 2 else None
            return None
        if self.stance and _prominence(image, found) <= _prominence(image, self.stance):
            return None
        self.stance, self._misses = found, 0
        return pose

    def _guess(self, image: Image) -> Stance:
        (x, y), metres = next(self._guesses)
        px_per_m = len(image) / metres
        above = _CHEST_BELOW_M * px_per_m if self._seat else 0
        return Stance((x * image.shape[1], y * len(image) - above), px_per_m)

    def _is_seated(self, image: Image, stance: Stance) -> bool:
        if self._seat is None:
            return _off_centre(image, stance) < _OFF_CENTRE_WIDTHS
        off = (np.multiply(self._seat, image.shape[1::-1]) - stance.neck) / stance.px_per_m
        return math.hypot(off[0], off[1] - _CHEST_BELOW_M) < _MARK_SLIP_M


def _clarity(pose: Pose) -> float:
    """Elbows are left out, since a laptop's camera seldom shows them."""
    return pose.presence * float(pose.heat[[NOSE, *EARS, *SHOULDERS]].mean())


def _off_centre(image: Image, stance: Stance) -> float:
    return abs(stance.neck[0] / int(image.shape[1]) - 0.5)


def _prominence(image: Image, stance: Stance) -> float:
    return stance.px_per_m * (1 - 2 * _off_centre(image, stance))
