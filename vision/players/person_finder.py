"""This module finds the person whose chest is marked, and tells them from one who hides them."""

import math
from collections.abc import Mapping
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
        """Someone can be clear from any side."""
        return self.fit >= tuned.LEAST_CLEAR_FIT

    def has_stayed_at(self, was: Stance) -> bool:
        is_near = was.is_near(self.stance, tuned.LEANS_M, tuned.EXPECTED_GROWTH)
        return is_near and self.pose.presence >= tuned.LEAST_PRESENCE


class Crowd:
    """`chests` are the marks on one picture, in the order of the seats. Some have their `people`.

    Where one player hides another, the search at both marks finds the one in front.
    """

    def __init__(
        self, image: Image, chests: Mapping[str, Point], people: Mapping[str, Person]
    ) -> None:
        self._image, self._chests, self._people = image, chests, people
        self.nearness = dict(zip(chests, self._round_the_table().tolist(), strict=True))

    def is_themselves(self, player: str) -> bool:
        """Is the body that was found at their mark surely their own?"""
        return all(
            self._is_in_front(player, other) or self._is_apart(player, other)
            for other in self._overlapping(player)
        )

    def is_covered(self, player: str) -> bool:
        """May a neighbour hide part of them?"""
        return not all(self._is_in_front(player, other) for other in self._overlapping(player))

    def _round_the_table(self) -> Image:
        """Returns 1 for a seat on the camera's side of the table, -1 across it, and 0 if unknown.

        Round a table, the marks swing from side to side once, and the bodies' sizes do the same a
        quarter of a turn later. The marks say where that is, and the sizes say which way.
        """
        count = len(self._chests)
        if count < 3:
            return np.zeros(count)
        ring = np.exp(2j * np.pi * np.arange(count) / count)
        swing = np.array([x for x, _ in self._chests.values()]) @ ring
        depths = np.sin(np.angle(ring) - np.angle(swing))
        found = [seat for seat, name in enumerate(self._chests) if name in self._people]
        sizes = [
            self._people[name].stance.px_per_m for name in self._chests if name in self._people
        ]
        if len(found) < 3 or np.ptp(depths[found]) < 1:
            return np.zeros(count)
        growth = np.polyfit(depths[found], np.log(sizes), 1)[0]
        return np.asarray(depths * np.sign(growth) * (abs(growth) >= tuned.LEAST_GROWTH_NEARER))

    def _overlapping(self, player: str) -> list[str]:
        stance, (height, width) = self._people[player].stance, self._image.shape[:2]
        (x, y), reach = stance.neck, tuned.ELBOW_ROOM_M * stance.px_per_m
        return [
            name
            for name, (across, down) in self._chests.items()
            if name != player and math.hypot(across * width - x, (down * height - y) / 3) < reach
        ]

    def _is_in_front(self, player: str, other: str) -> bool:
        """Their seat is the nearer one, and the body is too large for the far side of the table."""
        if self.nearness[player] - self.nearness[other] < tuned.SURELY_NEARER:
            return False
        sizes = {name: math.log(each.stance.px_per_m) for name, each in self._people.items()}
        far = [size for name, size in sizes.items() if self.nearness[name] < 0]
        return sizes[player] - min(far, default=math.inf) >= 2 * tuned.LEAST_GROWTH_NEARER

    def _is_apart(self, player: str, other: str) -> bool:
        """Each has a body of their own, and those lie the same way round as the marks."""
        own, theirs = self._people[player].stance, self._people.get(other)
        if theirs is None or not theirs.is_clear:
            return False
        way = np.sign(self._chests[player][0] - self._chests[other][0])
        scale = max(own.px_per_m, theirs.stance.px_per_m)
        return bool(way * (own.neck[0] - theirs.stance.neck[0]) >= tuned.TWO_BODIES_M * scale)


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
