"""A rigged arm works out its joints and its skin from the pose of its hand."""

from dataclasses import dataclass

import numpy as np

from simulator.common.arrays import Floats
from simulator.common.geometry import (
    UP,
    X_AXIS,
    Y_AXIS,
    Z_AXIS,
    frame_along,
    length,
    perpendicular_to,
    rotation,
    unit,
)
from simulator.people.makehuman import ArmMesh

# A hand's pose is an array: the palm's centre (x, y, z), and then these.
HEADING, PITCH, ROLL, CURL, SPREAD, PINCH = range(3, 9)
PLACE = slice(0, 3)

# Radians at each joint of a finger in a full fist, and of each finger's fan when fully spread.
FIST_BEND = np.array([1.35, 1.65, 0.95])
FINGER_FAN = np.array([0.24, 0.02, -0.19, -0.46])
# In a pinch the index finger does the work, and the others fold out of its way.
PINCH_BEND = np.array([[0.55, 0.5, 0.25], [0.55, 0.65, 0.3], [0.6, 1.0, 0.5], [0.6, 1.15, 0.6]])
THUMB_CLOSED = unit(np.array([[0.7, 0.62, -0.25], [0.9, 0.35, -0.1], [1, 0.2, 0.0]]))
THUMB_SPREAD = unit(np.array([[0.55, 0.8, -0.2], [0.6, 0.8, -0.05], [0.5, 0.85, 0.05]]))
THUMB_PINCHING = unit(np.array([[0.7, 0.45, -0.55], [0.85, 0.0, -0.5], [0.9, -0.2, -0.35]]))
LEFTWARD = np.array([0.0, 1.0, 0.0])
# The shoulder leans in before the arm is straighter than this.
LONGEST_REACH_SHARE = 0.93
LOWEST_ELBOW_M = 0.04


@dataclass(frozen=True)
class FingerShape:
    """These values say how the fingers are held. Each runs from 0 to 1."""

    curl: float = 0.0
    spread: float = 0.3
    pinch: float = 0.0


def hand_pose(
    palm: Floats, heading: float, shape: FingerShape, pitch: float = 0.0, roll: float = 0.0
) -> Floats:
    """Pitch raises the fingers, and roll raises the thumb. Angles are in radians."""
    return np.array([*palm, heading, pitch, roll, shape.curl, shape.spread, shape.pinch])


FIST = FingerShape(curl=0.95, spread=0.0)


class RiggedArm:
    """This is one arm of a seated player. `side` is 1 for the right and -1 for the left."""

    def __init__(self, mesh: ArmMesh, side: int, shoulder: Floats, outward: Floats) -> None:
        self.mesh, self.side, self.shoulder = mesh, side, shoulder
        self._elbow_hint = 0.7 * outward - UP
        self._mirror = np.array([1.0, side, 1.0])
        self._palm = 0.6 * mesh.digits[2, 0]
        self._upper_m = float(np.linalg.norm(mesh.elbow - mesh.shoulder))
        self._fore_m = float(np.linalg.norm(mesh.elbow))
        digit_bones = np.diff(mesh.digits, axis=1)
        self._digit_m = length(digit_bones)
        heads, directions = _bones(mesh.shoulder, mesh.elbow, mesh.digits)
        self._rest_heads, self._rest_frames = heads, frame_along(directions, LEFTWARD)
        self.hand_length_m = float(mesh.digits[2, 0, 0] + self._digit_m[2].sum())

    def pinch_offset(self, pose: Floats) -> Floats:
        """Returns the step from the palm's centre to between the tips of thumb and index."""
        between = self.digits(pose)[:2, 3].mean(axis=0)
        return np.asarray(self._hand_axes(pose) @ (between - self._palm))

    def landmarks(self, poses: Floats) -> Floats:
        """Returns each pose's flat fingertip, two hand edges, wrist, elbow and shoulder."""
        axes = self._hand_axes(poses)
        size = self.hand_length_m
        on_hand = np.array([[0.9, 0, 0], [0.4, 0.25, 0], [0.4, -0.25, 0], [0, 0, 0]]) * size
        hand = poses[..., None, PLACE] + (on_hand - self._palm) @ np.swapaxes(axes, -1, -2)
        elbow, shoulder = self._reach(hand[..., 3, :])
        return np.concatenate([hand, elbow[..., None, :], shoulder[..., None, :]], axis=-2)

    def bone_transforms(self, pose: Floats) -> Floats:
        """Returns each bone's 3 by 4 matrix, which takes the mesh at rest into the world."""
        axes = self._hand_axes(pose)
        wrist, elbow, shoulder = self.landmarks(pose)[3:]
        # Posed in the hand's frame, where a left arm is a right one.
        local = self._pose_bones((shoulder - wrist) @ axes, (elbow - wrist) @ axes, pose, axes[2])
        transforms = axes @ local
        transforms[..., 3] += wrist
        return np.asarray(transforms)

    def straight_transforms(self, pose: Floats) -> Floats:
        """Returns the bones' matrices in the hand's frame, with the arm laid along -x."""
        elbow = np.array([-self._fore_m, 0, 0])
        return self._pose_bones(elbow - (self._upper_m, 0, 0), elbow, pose, UP)

    def digits(self, pose: Floats) -> Floats:
        """Returns the joints of thumb and fingers, in the hand's frame."""
        curl, spread, pinch = np.clip(pose[CURL:], 0, 1)
        bend = np.cumsum(curl * FIST_BEND + pinch * PINCH_BEND, axis=1) + 0.04
        fan = (FINGER_FAN * (0.1 + spread * (1 - curl)))[:, None]
        level = np.cos(bend)
        fingers = np.stack([level * np.cos(fan), level * np.sin(fan), -np.sin(bend)], axis=-1)
        thumb = THUMB_CLOSED + spread * (THUMB_SPREAD - THUMB_CLOSED)
        thumb = unit(thumb + max(pinch, curl) * (THUMB_PINCHING - thumb))
        steps = np.concatenate([thumb[None], fingers]) * self._digit_m
        return np.cumsum(np.concatenate([self.mesh.digits[:, :1], steps], axis=1), axis=1)

    def _pose_bones(self, shoulder: Floats, elbow: Floats, pose: Floats, up: Floats) -> Floats:
        heads, directions = _bones(shoulder, elbow, self.digits(pose))
        leftward = np.tile(LEFTWARD, (len(heads), 1))
        # The forearm takes part of the hand's roll, and the upper arm none of it.
        level = perpendicular_to(np.cross(up, directions[1]), unit(directions[1]))
        leftward[:2] = level, level + 1.5 * LEFTWARD
        turns = frame_along(directions, leftward) @ np.swapaxes(self._rest_frames, 1, 2)
        shifts = heads[..., None] - turns @ self._rest_heads[..., None]
        return np.concatenate([turns, shifts], axis=2)

    def _hand_axes(self, poses: Floats) -> Floats:
        return np.asarray(
            rotation(Z_AXIS, poses[..., HEADING])
            @ rotation(Y_AXIS, -poses[..., PITCH])
            @ rotation(X_AXIS, self.side * poses[..., ROLL])
            * self._mirror
        )

    def _reach(self, wrist: Floats) -> tuple[Floats, Floats]:
        """Returns the elbow and shoulder for this wrist, by two-bone inverse kinematics."""
        back = self.shoulder - wrist
        longest = LONGEST_REACH_SHARE * (self._upper_m + self._fore_m)
        span, direction = np.clip(length(back), 0.12, longest), unit(back)
        along = (span**2 + self._fore_m**2 - self._upper_m**2) / (2 * span)
        aside = np.sqrt(np.maximum(self._fore_m**2 - along**2, 0))
        elbow = wrist + along * direction + aside * perpendicular_to(self._elbow_hint, direction)
        elbow[..., 2] = np.maximum(elbow[..., 2], LOWEST_ELBOW_M)
        return wrist + self._fore_m * unit(elbow - wrist), wrist + span * direction


def skin(points: Floats, weights: Floats, transforms: Floats) -> Floats:
    """Move points at rest with the bones that carry them."""
    blended = np.tensordot(weights, transforms, 1)
    return np.asarray(np.einsum("vij,vj->vi", blended[..., :3], points) + blended[..., 3])


def _bones(shoulder: Floats, elbow: Floats, digits: Floats) -> tuple[Floats, Floats]:
    """Returns where each bone starts and which way it points, in the hand's frame."""
    heads = np.concatenate([[shoulder, elbow, np.zeros(3)], digits[:, :3].reshape(-1, 3)])
    upper = [elbow - shoulder, -elbow, digits[2, 0]]
    return heads, np.concatenate([upper, np.diff(digits, axis=1).reshape(-1, 3)])
