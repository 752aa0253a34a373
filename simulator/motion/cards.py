"""A moving card has a pose, four corners, and a time for which it is on show."""

import math
from dataclasses import dataclass

import numpy as np

from simulator.artwork.tacocat_cards import CARD_HEIGHT_MM, CARD_WIDTH_MM
from simulator.common.arrays import Floats
from simulator.common.geometry import Y_AXIS, Z_AXIS, rotation
from simulator.common.track import Track

# A card's pose is an array: the point where fingers grip it (x, y, z), and then these.
HEADING, TURN, SPIN = range(3, 6)
FACE_DOWN, FACE_UP = 0.0, math.pi
GRIP_TO_CENTRE_M = 0.03
CARD_THICKNESS_M = 0.0003
# Face up with no spin, the picture's top points away from the grip. From top left, clockwise.
CORNERS_M = (
    np.array([[1, 1, 0], [1, -1, 0], [-1, -1, 0], [-1, 1, 0]])
    * (CARD_HEIGHT_MM, CARD_WIDTH_MM, 0)
    / 2000
)


@dataclass(eq=False)
class MovingCard:
    """`name` is None for a card that stays face down. `ground` picks its colour."""

    name: str | None
    ground: int
    track: Track
    appears: float
    vanishes: float = math.inf


class HeldTrack(Track):
    """A held card goes with its `hand`, and lies in `pose` when that is at `home`."""

    def __init__(self, pose: Floats, hand: Track, home: Floats) -> None:
        super().__init__(pose)
        self._hand, self._home = hand, home

    def at(self, t: float) -> Floats:
        return super().at(t) + np.append(self._hand.at(t)[:3] - self._home, np.zeros(3))


def card_pose(centre: Floats, heading: float, turn: float, spin: float) -> Floats:
    """The card swings under its grip by `turn`, so that its face shows away from its owner first.

    `spin` is its rotation in its own plane. Angles are in radians.
    """
    pose = np.array([0, 0, 0, heading, turn, spin])
    pose[:3] = centre - card_centre(pose)
    return pose


def card_centre(poses: Floats) -> Floats:
    return poses[..., :3] + GRIP_TO_CENTRE_M * _swing(poses)[..., 0]


def card_corners(poses: Floats) -> Floats:
    axes = _swing(poses) @ rotation(Z_AXIS, poses[..., SPIN])
    return np.asarray(card_centre(poses)[..., None, :] + CORNERS_M @ np.swapaxes(axes, -1, -2))


def _swing(poses: Floats) -> Floats:
    return rotation(Z_AXIS, poses[..., HEADING]) @ rotation(Y_AXIS, FACE_UP - poses[..., TURN])
