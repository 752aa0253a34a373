"""A slap, a flip or a gathering, as the network of `training/` draws it."""

import math
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from vision.frame import Image

STEP_S = 1 / 30  # the pace that the network was trained at
DELAY_STEPS = 9  # it answers this late, having seen whether the hand or the card stayed


class Kind(IntEnum):
    SLAP = 0
    FLIP = 1
    GATHER = 2


DOWN = len(Kind)  # the answer that follows those: a hand lies on the pile

# The size of the blobs that it was taught to draw.
SPREAD_S = {Kind.SLAP: 0.033, Kind.FLIP: 0.06, Kind.GATHER: 0.1}
SPREAD_RAD = math.radians(9)

_CLEAR_WEIGHT = 0.5  # more likely real than not


@dataclass(frozen=True)
class Move:
    """`weight` is about the chance that it happened. `by_direction` adds up to 1.

    `spread` is how widely the network scattered its time, in seconds. `aim` is about 1 if it saw
    where the move came from, and 0 if not.
    """

    kind: Kind
    t: float
    weight: float
    spread: float
    by_direction: Image
    aim: float = 1.0

    @property
    def is_clear(self) -> bool:
        return self.weight >= _CLEAR_WEIGHT

    @property
    def direction(self) -> float:
        return float(np.angle(self.by_direction @ np.exp(1j * sector_angles(self.by_direction))))

    def angle_to(self, other: "Move") -> float:
        return abs(math.remainder(self.direction - other.direction, math.tau))


def sector_angles(by_direction: Image) -> Image:
    return (np.arange(len(by_direction)) + 0.5) * math.tau / len(by_direction)


def round_bell(angles: Image, spread: float) -> Image:
    """1 at an angle of 0, and falling like a bell curve both ways round the table."""
    return np.asarray(np.exp((np.cos(angles) - 1) / spread**2))
