"""A player's whole body has a trunk that leans and twists after the hands."""

import copy
from dataclasses import dataclass

import numpy as np

from simulator.common.arrays import Floats, Indices
from simulator.common.geometry import UP, X_AXIS, Y_AXIS, Z_AXIS, bearing, rotation, unit
from simulator.people.arm import RiggedArm
from simulator.people.makehuman import BONES, base_body, triangles_within
from simulator.people.players import RIGHT, SeatedPlayer

# The bones that move as one, before those of the right arm and the left.
TRUNK = (
    ("pelvis", "Root"),
    ("spine_01", "spine_02"),
    ("spine_03", "clavicle_l", "clavicle_r", "neck_01"),
    ("head",),
    ("thigh_l", "thigh_r"),
    ("calf_l", "calf_r", "foot_l", "foot_r", "ball_l", "ball_r"),
)
HEAD = 3
BONE_COUNT = len(TRUNK) + 2 * len(BONES)
PARTS = ("body", "helper-l-eye", "helper-r-eye", "helper-hair")
JOINTS = ("pelvis", "head", "mouth", "neck", "r-upper-leg", "r-knee", "r-shoulder", "l-eye")
TO_FORWARD_LEFT_UP = np.array([[0.0, 0, 1], [1, 0, 0], [0, 1, 0]])
SWAY_HZ = (0.08, 0.4)
MOST_TWIST = 0.7


@dataclass(frozen=True)
class BodyMesh:
    """The body stands, in metres: x runs forward, y left, and z up from between the shoulders.

    `parts` numbers each vertex as in PARTS. `to_arm_mesh` leads into the right arm's own mesh.
    """

    vertices: Floats
    triangles: Indices
    weights: Floats
    parts: Indices
    joints: dict[str, Floats]
    to_arm_mesh: Floats


def shape_body(player: SeatedPlayer) -> BodyMesh:
    body, arm = base_body(), player.flipping_arm.mesh
    size = float(np.linalg.norm(arm.from_body[0, :3]))
    points = body.of_build(arm.build) @ TO_FORWARD_LEFT_UP.T * size
    origin = points[body.group("joint-r-shoulder")].mean(axis=0) * (1, 0, 1)
    points -= origin
    parts = np.full(len(points), -1)
    for number, name in enumerate(PARTS):
        parts[body.group(name)] = number
    bones = [*TRUNK, *((f"{bone}_{side}",) for side in "rl" for bone in BONES)]
    weights = np.column_stack([sum(body.bone_weights[name] for name in names) for names in bones])
    weights[weights.sum(axis=1) == 0, HEAD] = 1
    is_kept, turn = parts >= 0, arm.from_body[:, :3] @ TO_FORWARD_LEFT_UP.T / size
    return BodyMesh(
        vertices=points[is_kept],
        triangles=triangles_within(body.quads, is_kept),
        weights=weights[is_kept],
        parts=parts[is_kept],
        joints={name: points[body.group(f"joint-{name}")].mean(axis=0) for name in JOINTS},
        to_arm_mesh=_matrix(turn, turn @ origin + arm.from_body[:, 3]),
    )


class RiggedBody:
    def __init__(self, player: SeatedPlayer, rng: np.random.Generator) -> None:
        self.player, self.mesh = player, shape_body(player)
        self.arms = sorted(player.arms, key=lambda arm: arm.side != RIGHT)
        self._joints = joints = self.mesh.joints
        self._shoulders = np.array([arm.shoulder for arm in self.arms])
        self._slouch = 0.0 if player.stands else rng.uniform(-0.03, 0.25)
        facing = rotation(Z_AXIS, player.facing)
        self._hips = self._shoulders.mean(axis=0) + (
            facing @ rotation(Y_AXIS, self._slouch) @ joints["pelvis"]
        )
        # For the trunk's roll, lean and twist, and then the head's.
        self._sway = rng.uniform(0.3, 1, 6) * (0.05, 0.04, 0.1, 0.1, 0.15, 0.5)
        self._sway_rate, self._sway_phase = rng.uniform(*SWAY_HZ, 6), rng.uniform(0, 1, 6)
        self._nod = rng.uniform(-0.15, 0.3)
        bend = 0.0 if player.stands else rng.uniform(1.25, 1.5)
        self._seat = _matrix(facing, self._hips - facing @ joints["pelvis"])
        thigh = self._seat @ _about(joints["r-upper-leg"], rotation(Y_AXIS, -bend))
        self._legs = [thigh, thigh @ _about(joints["r-knee"], rotation(Y_AXIS, bend))]

    def trunk(self, t: float, hands: Floats) -> Floats:
        """Returns the 4 by 4 matrix of each bone of TRUNK, for poses of the right and left hand."""
        pairs = zip(self.arms, hands, strict=True)
        wanted = np.array([arm.landmarks(pose)[5] for arm, pose in pairs])
        to_own = self._seat[:3, :3].T
        spine, across = to_own @ unit(wanted.mean(axis=0) - self._hips), wanted[1] - wanted[0]
        upright = unit(-self._joints["pelvis"])
        sway = self._sway * np.sin(2 * np.pi * (self._sway_rate * t + self._sway_phase))
        twist = np.clip(bearing(to_own @ across) - np.pi / 2, -MOST_TWIST, MOST_TWIST)
        angles = sway[:3] + np.array([-spine[1], np.arcsin(spine[0]) - upright[0], twist])
        waist, chest = (
            self._seat @ _about(self._joints["pelvis"], _turn(share * angles))
            for share in (np.array([0.9, 0.9, 0.5]), 1)
        )
        look = sway[3:] + np.array([0, self._nod - 0.6 * angles[1], -0.7 * twist])
        head = chest @ _about(self._joints["head"], _turn(look))
        return np.array([self._seat, waist, chest, head, *self._legs])

    def arm_bones(self, arm: RiggedArm, trunk: Floats, hand: Floats) -> Floats:
        """Returns the 4 by 4 matrix of each bone of an arm that hangs from `trunk`."""
        mirror = np.diag([1.0, arm.side, 1, 1])
        leaning = copy.copy(arm)
        leaning.shoulder = (trunk[2] @ mirror @ np.append(self._joints["r-shoulder"], 1))[:3]
        leaning.shoulder += 0.04 * np.clip((hand[2] - leaning.shoulder[2]) / 0.4, 0, 1) * UP
        bones = np.tile(np.eye(4), (len(BONES), 1, 1))
        bones[:, :3] = leaning.bone_transforms(hand) @ self.mesh.to_arm_mesh @ mirror
        return bones


def _turn(angles: Floats) -> Floats:
    roll, lean, twist = angles
    return np.asarray(rotation(X_AXIS, roll) @ rotation(Y_AXIS, lean) @ rotation(Z_AXIS, twist))


def _about(pivot: Floats, turn: Floats) -> Floats:
    return _matrix(turn, pivot - turn @ pivot)


def _matrix(turn: Floats, shift: Floats) -> Floats:
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = turn, shift
    return matrix
