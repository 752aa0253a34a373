"""Finds the person whose chest is marked."""

import math
from dataclasses import dataclass

import numpy as np

from vision.frame import Image, Point
from vision.players.pose import EARS, ELBOWS, NOSE, SHOULDERS, Pose, PoseFinder, Stance

_CHEST_BELOW_M = 0.1
_MARK_SLIP_M = 0.2  # how far from the middle of a chest people may mark it
# From someone who fills the picture to someone whom it shows whole, and from afar.
_PICTURE_HEIGHTS_M = (0.8, 1.15, 1.6, 2.2, 3.1)
_SIZE_SLIP = 0.25  # in natural logarithms: the model finds people of about the size that it expects
_GUESSES_FOLLOWED, _ROUNDS = 2, 3
_LEAST_FIT, _LEAST_CLEAR_FIT, _MOST_TURN_RAD = 0.2, 0.35, math.radians(100)
_LEANS_M, _LEAST_PRESENCE = 0.15, 0.5


@dataclass(frozen=True)
class Sitter:
    """`fit` is near 1 for someone who is clearly there, and sits where they were marked."""

    stance: Stance
    pose: Pose
    fit: float

    @property
    def is_clear(self) -> bool:
        """Side-on will do."""
        return self.fit >= _LEAST_CLEAR_FIT and abs(self.pose.turn) <= _MOST_TURN_RAD

    def has_stayed_at(self, was: Stance) -> bool:
        moved_m = math.dist(self.stance.neck, was.neck) / was.px_per_m
        growth = abs(math.log(self.stance.px_per_m / was.px_per_m))
        return self.pose.presence >= _LEAST_PRESENCE and moved_m < _LEANS_M and growth < _SIZE_SLIP


def find_sitter(finder: PoseFinder, image: Image, chest: Point) -> Sitter | None:
    """`chest` is in fractions of the picture."""
    x, y = np.multiply(chest, image.shape[1::-1]).tolist()
    scales = (len(image) / metres for metres in _PICTURE_HEIGHTS_M)
    guesses = [
        look_at(finder, image, chest, Stance((x, y - _CHEST_BELOW_M * each), each))
        for each in scales
    ]
    followed = []
    for sitter in sorted(guesses, key=_fit)[-_GUESSES_FOLLOWED:]:
        for _ in range(_ROUNDS):
            followed.append(sitter := look_at(finder, image, chest, sitter.stance))
    best = max(followed, key=_fit)
    return best if best.fit >= _LEAST_FIT else None


def look_at(finder: PoseFinder, image: Image, chest: Point, expected: Stance) -> Sitter:
    pose = finder.find(image, expected)
    found = pose.stance
    off = np.multiply(chest, image.shape[1::-1]) - found.neck
    slip = math.hypot(*(off / found.px_per_m - (0, _CHEST_BELOW_M))) / _MARK_SLIP_M
    growth = math.log(found.px_per_m / expected.px_per_m) / _SIZE_SLIP
    clarity = pose.presence * float(pose.heat[[NOSE, *EARS, *SHOULDERS, *ELBOWS]].mean())
    return Sitter(found, pose, clarity * math.exp(-(slip**2 + growth**2) / 2))


def _fit(sitter: Sitter) -> float:
    return sitter.fit
