"""A puppet is a cut-out that follows planned moves."""

import math
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from simulator.common.arrays import Pixels

Easing = Callable[[float], float]


class PuppetPose(NamedTuple):
    """`lift` is 0 on the table and 1 for a raised hand. `face` is 1 face up and -1 face down."""

    place: complex
    angle: float = 0.0
    lift: float = 0.0
    face: float = 1.0


@dataclass(frozen=True)
class PuppetMove:
    """`swerve` is sideways, as a share of the way. `look` picks the puppet's picture."""

    start: float
    end: float
    origin: PuppetPose
    target: PuppetPose
    easing: Easing
    arc: float
    swerve: float
    look: int

    def at(self, t: float) -> PuppetPose:
        if t >= self.end:
            return self.target
        done = self.easing(max(t - self.start, 0) / (self.end - self.start))
        bulge, a, b = math.sin(math.pi * done), self.origin, self.target
        return PuppetPose(
            a.place + (b.place - a.place) * complex(done, self.swerve * bulge),
            a.angle + (b.angle - a.angle) * done,
            a.lift + (b.lift - a.lift) * done + self.arc * bulge,
            a.face + (b.face - a.face) * done,
        )


@dataclass(eq=False)
class Puppet:
    """`pictures` are premultiplied BGRA, turned about `pivot`. An arm points from `shoulder`."""

    pictures: list[Pixels]
    pivot: complex
    first: PuppetPose
    shoulder: complex | None = None
    appears: float = -math.inf
    vanishes: float = math.inf
    moves: list[PuppetMove] = field(default_factory=list)
    raised_at: list[float] = field(default_factory=list)  # when it went on top of the others

    def move(
        self,
        start: float,
        end: float,
        target: PuppetPose,
        easing: Easing,
        *,
        arc: float = 0.0,
        swerve: float = 0.0,
        look: int | None = None,
    ) -> None:
        """Whatever was planned from `start` on is dropped."""
        origin, look = self.at(start), self.look_at(start) if look is None else look
        self.moves = [move for move in self.moves if move.start < start]
        self.moves.append(PuppetMove(start, end, origin, target, easing, arc, swerve, look))

    def at(self, t: float) -> PuppetPose:
        move = self._move_at(t)
        return move.at(t) if move else self.first

    def look_at(self, t: float) -> int:
        move = self._move_at(t)
        return move.look if move else 0

    def layer_at(self, t: float) -> float:
        return max((raised for raised in self.raised_at if raised <= t), default=-math.inf)

    def _move_at(self, t: float) -> PuppetMove | None:
        index = bisect_right(self.moves, t, key=lambda move: move.start)
        return self.moves[index - 1] if index else None


def steady(share: float) -> float:
    return share


def gentle(share: float) -> float:
    return share * share * (3 - 2 * share)


def smoothest(share: float) -> float:
    return share**3 * (10 - 15 * share + 6 * share * share)


def strike_easing(rng: np.random.Generator) -> Easing:
    """Choose an easing, from gathering speed all the way to braking just before the table."""
    power, cut = rng.uniform(1, 2.6), rng.uniform(0.65, 0.9)
    easings: list[Easing] = [
        lambda share: float(share**power),
        lambda share: smoothest(share * cut) / smoothest(cut),
        lambda share: gentle(share * cut) / gentle(cut),
        lambda share: math.sin(share * math.pi / 2),
        steady,
        gentle,
        smoothest,
    ]
    return easings[rng.choice(len(easings), p=[0.3, 0.17, 0.15, 0.07, 0.13, 0.11, 0.07])]


def place_easing(rng: np.random.Generator) -> Easing:
    easings: list[Easing] = [gentle, gentle, smoothest, steady, lambda share: 1 - (1 - share) ** 2]
    return easings[rng.integers(len(easings))]
