"""This module finds the person whose chest is marked."""

import math
from dataclasses import dataclass

import numpy as np

from vision.frame import Image, Point
from vision.players import thresholds as tuned
from vision.players.pose import (
    CHEST_BELOW_M,
    EARS,
    ELBOWS,
    NOSE,
    SHOULDERS,
    Pose,
    PoseFinder,
    Stance,
)

_GUESSES_FOLLOWED, _ROUNDS = 2, 3


@dataclass(frozen=True)
class Person:
    """`fit` is near 1 for someone who is clearly there, and sits where they were marked."""

    stance: Stance
    pose: Pose
    fit: float

    @property
    def is_clear(self) -> bool:
        """Someone who sits side-on is clear enough."""
        return self.fit >= tuned.LEAST_CLEAR_FIT and abs(self.pose.turn) <= tuned.MOST_TURN_RAD

    def has_stayed_at(self, was: Stance) -> bool:
        is_near = was.is_near(self.stance, tuned.LEANS_M, tuned.EXPECTED_GROWTH)
        return is_near and self.pose.presence >= tuned.LEAST_PRESENCE


def find_person(finder: PoseFinder, image: Image, chest: Point) -> Person | None:
    """`chest` is in fractions of the picture."""
    x, y = np.multiply(chest, image.shape[1::-1]).tolist()
    scales = (len(image) / metres for metres in tuned.PICTURE_HEIGHTS_M)
    stances = (Stance((x, y - CHEST_BELOW_M * each), each) for each in scales)
    guesses = [look_at(finder, image, chest, stance) for stance in stances]
    followed = []
    for person in sorted(guesses, key=lambda each: each.fit)[-_GUESSES_FOLLOWED:]:
        for _ in range(_ROUNDS):
            followed.append(person := look_at(finder, image, chest, person.stance))
    best = max(followed, key=lambda each: each.fit)
    return best if best.fit >= tuned.LEAST_FIT else None


def look_at(finder: PoseFinder, image: Image, chest: Point, expected: Stance) -> Person:
    pose = finder.find(image, expected)
    found = pose.stance
    slip = found.metres_from_mark(image, chest) / tuned.MARK_SLIP_M
    growth = math.log(found.px_per_m / expected.px_per_m) / tuned.EXPECTED_GROWTH
    clarity = pose.presence * float(pose.heat[[NOSE, *EARS, *SHOULDERS, *ELBOWS]].mean())
    return Person(found, pose, clarity * math.exp(-(slip**2 + growth**2) / 2))
