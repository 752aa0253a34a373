"""A seed chooses where the players sit, their bodies, and their habits."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from simulator.common.arrays import Floats
from simulator.common.geometry import UP, bearing, flat_direction
from simulator.common.seeds import random_stream
from simulator.optics.camera import PinholeCamera
from simulator.people.arm import RiggedArm
from simulator.people.makehuman import shape_arm

RIGHT, LEFT = 1, -1
HAND_LENGTH_M = (0.15, 0.2)
ADULT_HAND_M = 0.18
LEFT_HANDED_SHARE = 0.2
# How far a seat strays from even spacing, as a share of that spacing.
SEAT_STRAY = 0.22
# Chests nearer together than this, as seen from the pile, would have overlapping shoulders.
SHOULDER_TO_SHOULDER = 0.64
# The table camera is shown only arms, so every chest stays this far outside its picture.
CHEST_OUTSIDE_M = 0.12


@dataclass(frozen=True, eq=False)
class SeatedPlayer:
    """`skin_tone` runs from 0, the lightest, to 1. `ready_m` is from resting palm to pile.

    `elbow_room` is half the angle to the nearest neighbour, in radians, as seen from the pile.
    One who `stands` has no table, and lets their arms hang. One who `waits_by_pile` keeps the
    slapping hand just short of it. One who `waves_deck` holds it up, and it goes with their hand.
    """

    name: str
    chest: Floats
    elbow_room: float
    flipping_arm: RiggedArm
    other_arm: RiggedArm
    slaps_with_flipping_hand: bool
    holds_deck: bool
    deck: Floats
    ready_m: float
    toss_rate: float
    skin_tone: float
    sleeve: str
    stands: bool = False
    waits_by_pile: bool = False
    waves_deck: bool = False
    is_child: bool = False

    @property
    def arms(self) -> tuple[RiggedArm, RiggedArm]:
        return self.flipping_arm, self.other_arm

    @property
    def slapping_arm(self) -> RiggedArm:
        return self.flipping_arm if self.slaps_with_flipping_hand else self.other_arm

    @property
    def facing(self) -> float:
        return bearing(-self.chest)

    def spot(self, from_pile_m: float, rightward_m: float, height_m: float = 0.0) -> Floats:
        """Returns a place on the player's side of the pile."""
        return np.asarray(_spot(self.facing, from_pile_m, rightward_m) + height_m * UP)

    def near_chest(self, ahead_m: float, rightward_m: float, up_m: float) -> Floats:
        """Returns a place so far from the middle of an adult's chest. A child's is nearer."""
        size = self.flipping_arm.hand_length_m / ADULT_HAND_M
        return np.asarray(self.chest + size * self.spot(-ahead_m, rightward_m, up_m))


def seat_players(
    seed: int, names: Sequence[str], camera: PinholeCamera, seat_width_m: float = 0.0
) -> list[SeatedPlayer]:
    """Seat the players. The table grows, if need be, until each has `seat_width_m` of it."""
    rng = random_stream(seed, "cast")
    spacing = rng.choice([-1, 1], p=[0.8, 0.2]) * 2 * np.pi / len(names)
    first = rng.uniform(0, 2 * np.pi)
    stray = min(SEAT_STRAY, (1 - SHOULDER_TO_SHOULDER / abs(spacing)) / 2)
    seats = np.arange(len(names)) + rng.uniform(-stray, stray, len(names))
    gaps = np.diff(seats, append=seats[0] + len(names))
    elbow_rooms = abs(spacing) * np.minimum(gaps, np.roll(gaps, 1)) / 2
    least_m = seat_width_m / abs(spacing)
    return [
        _player(name, first + spacing * seat, elbow_room, least_m, camera, rng)
        for name, seat, elbow_room in zip(names, seats, elbow_rooms, strict=True)
    ]


def _player(
    name: str,
    seat_bearing: float,
    elbow_room: float,
    least_m: float,
    camera: PinholeCamera,
    rng: np.random.Generator,
) -> SeatedPlayer:
    outward = flat_direction(seat_bearing)
    facing = bearing(-outward)
    rightward = _spot(facing, 0, 1)
    in_picture_m = float(np.linalg.norm(camera.edge_towards(outward)))
    distance_m = max(rng.uniform(0.5, 0.62), in_picture_m + CHEST_OUTSIDE_M, least_m)
    chest = distance_m * outward + rng.uniform(0.16, 0.22) * UP
    hand_length_m = rng.uniform(*HAND_LENGTH_M)
    mesh = shape_arm(rng, hand_length_m)
    flipping_side = LEFT if rng.random() < LEFT_HANDED_SHARE else RIGHT
    flipping_arm, other_arm = (
        RiggedArm(
            mesh, side, chest + side * 0.9 * hand_length_m * rightward + 0.1 * UP, side * rightward
        )
        for side in (flipping_side, -flipping_side)
    )
    holds_deck = rng.random() < 0.4
    deck = _spot(facing, rng.uniform(0.26, 0.36), -flipping_side * rng.uniform(0, 0.04))
    return SeatedPlayer(
        name=name,
        chest=chest,
        elbow_room=elbow_room,
        flipping_arm=flipping_arm,
        other_arm=other_arm,
        slaps_with_flipping_hand=holds_deck or rng.random() < 0.7,
        holds_deck=holds_deck,
        deck=deck + (0.04 * (UP + outward) if holds_deck else 0),
        ready_m=rng.uniform(0.23, 0.35),
        toss_rate=rng.uniform(0, 0.8),
        skin_tone=rng.random(),
        sleeve=str(rng.choice(["bare", "rolled", "long"], p=[0.45, 0.15, 0.4])),
    )


def _spot(facing: float, from_pile_m: float, rightward_m: float) -> Floats:
    return -from_pile_m * flat_direction(facing) + rightward_m * flat_direction(facing - np.pi / 2)
