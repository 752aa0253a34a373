"""This module finds the speaker and follows them, with one run of the pose model at a time."""

import itertools

import numpy as np

from vision.frame import Image, Point
from vision.players.miming import thresholds as tuned
from vision.players.pose import CHEST_BELOW_M, EARS, NOSE, SHOULDERS, Pose, PoseFinder, Stance


class SpeakerTracker:
    """`seat` is their chest in fractions of the picture; with None, the large, central person."""

    def __init__(self, seat: Point | None, finder: PoseFinder) -> None:
        self._seat, self._finder = seat, finder
        self.stance: Stance | None = None
        self._guesses = itertools.cycle(
            itertools.product([seat] if seat else tuned.LIKELY_NECKS, tuned.PICTURE_HEIGHTS_M)
        )
        self._lead: Stance | None = None
        self._leads = self._misses = self._looks = 0

    def look(self, image: Image) -> Pose | None:
        """Returns their pose, unless this look went on searching."""
        self._looks += 1
        if self.stance is None or self._lead or self._is_in_doubt(image, self.stance):
            return self._search(image)
        pose = self._finder.find(image, self.stance)
        if _clarity(pose) < tuned.LEAST_CLARITY or not self._is_seated(image, pose.stance):
            self._misses += 1
            if self._misses > tuned.MOST_MISSES:
                self.stance, self._lead = None, self.stance
            return None
        was, now, self._misses = self.stance, pose.stance, 0
        x, y = np.mean([was.neck, now.neck], axis=0).tolist()
        self.stance = Stance((x, y), was.px_per_m**0.8 * now.px_per_m**0.2)
        return pose

    def _is_in_doubt(self, image: Image, stance: Stance) -> bool:
        is_aside = _off_centre(image, stance) > tuned.OFF_CENTRE_WIDTHS / 2
        return self._seat is None and is_aside and self._looks % tuned.DOUBT_EVERY == 0

    def _search(self, image: Image) -> Pose | None:
        expected = self._lead or self._guess(image)
        pose = self._finder.find(image, expected)
        found, clarity = pose.stance, _clarity(pose)
        self._lead, self._leads = None, self._leads + 1 if self._lead else 0
        if clarity < tuned.WORTH_FOLLOWING or not self._is_seated(image, found):
            return None
        has_settled = found.is_near(expected, tuned.SETTLED_M, tuned.SETTLED_GROWTH)
        if not has_settled or clarity < tuned.LEAST_CLARITY:
            self._lead = found if self._leads < 2 else None
            return None
        if self.stance and _prominence(image, found) <= _prominence(image, self.stance):
            return None
        self.stance, self._misses = found, 0
        return pose

    def _guess(self, image: Image) -> Stance:
        (x, y), metres = next(self._guesses)
        px_per_m = len(image) / metres
        above = CHEST_BELOW_M * px_per_m if self._seat else 0
        return Stance((x * image.shape[1], y * len(image) - above), px_per_m)

    def _is_seated(self, image: Image, stance: Stance) -> bool:
        if self._seat is None:
            return _off_centre(image, stance) < tuned.OFF_CENTRE_WIDTHS
        return stance.metres_from_mark(image, self._seat) < tuned.MARK_SLIP_M


def _clarity(pose: Pose) -> float:
    """Elbows are left out, since a laptop's camera seldom shows them."""
    return pose.presence * float(pose.heat[[NOSE, *EARS, *SHOULDERS]].mean())


def _off_centre(image: Image, stance: Stance) -> float:
    return abs(stance.neck[0] / int(image.shape[1]) - 0.5)


def _prominence(image: Image, stance: Stance) -> float:
    return stance.px_per_m * (1 - 2 * _off_centre(image, stance))
