"""A move is a slap, a flinch, a flip or a gathering, as the networks of `training/` draw it."""

import math
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from vision.frame import Image

STEP_S = 1 / 30  # the pace that the networks were trained at
# Each answers this late, having seen whether the card or the hand stayed.
DELAY_STEPS, HAND_DELAY_STEPS = 9, 5


class Kind(IntEnum):
    SLAP = 0
    FLIP = 1
    GATHER = 2
    FLINCH = 3


# What each network draws by direction. A last answer follows these: a hand lies on the pile.
MOVE_KINDS, HAND_KINDS = (Kind.SLAP, Kind.FLIP, Kind.GATHER), (Kind.SLAP, Kind.FLINCH)
DOWN = -1

# The size of the blobs that they were taught to draw.
SPREAD_S = {Kind.SLAP: 0.027, Kind.FLIP: 0.06, Kind.GATHER: 0.1, Kind.FLINCH: 0.05}
SPREAD_RAD = math.radians(7)
FLINCH_DRAWN_AFTER_S = 0.06  # after its stop, which gives longer to see that no slap follows

_CLEAR_WEIGHT = 0.5  # more likely real than not


@dataclass(frozen=True)
class Move:
    """`weight` is about the chance that it happened. `by_direction` adds up to 1.

    `spread` is how widely the network scattered its time, in seconds. `aim` is about 1 if it saw
    where the move came from, and 0 if not. A move that `leans` on a stronger one may be only a
    part of that. `right` is the chance that it was a right arm's.
    """

    kind: Kind
    t: float
    weight: float
    spread: float
    by_direction: Image
    aim: float = 1.0
    leans: bool = False
    right: float = 0.5

    @property
    def is_clear(self) -> bool:
        return self.weight >= _CLEAR_WEIGHT

    @cached_property
    def direction(self) -> float:
        return float(np.angle(self.by_direction @ np.exp(1j * sector_angles(self.by_direction))))

    def angle_to(self, other: "Move") -> float:
        return abs(math.remainder(self.direction - other.direction, math.tau))


def sector_angles(by_direction: Image) -> Image:
    return (np.arange(len(by_direction)) + 0.5) * math.tau / len(by_direction)


def round_bell(angles: Image, spread: float | Image) -> Image:
    """Returns 1 at an angle of 0, and falls like a bell curve both ways round the table."""
    return np.asarray(np.exp((np.cos(angles) - 1) / spread**2))
