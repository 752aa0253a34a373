"""An arm sprite shows an arm as the camera catches it in one frame.

It is drawn in 3D only when its pose has changed enough to show. Between drawings, and for the
moments within an exposure, that drawing is warped to follow the hand.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from simulator.common.arrays import Floats, Pixels
from simulator.common.track import Track
from simulator.optics.camera import PinholeCamera
from simulator.optics.shutter import ShutterSweep, half_window_s
from simulator.people.arm import RiggedArm
from simulator.rendering.arm_renderer import ArmRenderer
from simulator.rendering.layers import Box, Layer, average

# For each number of a pose: the change that needs a new warp, and that needs a new drawing.
UNSEEN_CHANGE = np.array([0.0003, 0.0003, 0.001, 0.003, 0.02, 0.02, 0.01, 0.03, 0.03])
WARPABLE_CHANGE = np.array([0.015, 0.015, 0.01, 0.08, 0.05, 0.05, 0.02, 0.08, 0.06])
UNSEEN_LEAN_M = np.full(3, 0.004)
# Nobody holds a hand perfectly still.
SWAY_M = 0.0006
SWAY_HZ = (0.15, 0.4)
# The hand's landmarks decide the warp; the elbow only steadies it.
LANDMARK_WEIGHTS = np.array([1, 1, 1, 1, 0.25])[:, None]
ON_HAND = slice(0, 4)
# The longest smear, in pixels, that is drawn at full size, and at half size.
FULL_SIZE_SMEAR_PX = 8
HALF_SIZE_SMEAR_PX = 50
SMEAR_STEP_PX = 2.7
MOST_SAMPLES = 16
DRAWING_MARGIN_PX = 56
# No part of an arm lies further than this from its landmarks, even raised towards the camera.
FLESH_M = 0.09
CONTACT_SHADOW_M = 0.005
CONTACT_SHADOW_DEPTH = 0.35


@dataclass(frozen=True)
class _Drawing:
    pose: Floats
    landmarks: Floats
    box: Box
    pixels: Pixels
    shrink: int


class ArmSprite:
    """After `update`, `layer` is the arm (None out of sight) and `landmarks` says where it is."""

    def __init__(
        self,
        arm: RiggedArm,
        track: Track,
        renderer: ArmRenderer,
        camera: PinholeCamera,
        bounds: Box,
        rng: np.random.Generator,
    ) -> None:
        self.arm, self._track, self._renderer, self._camera = arm, track, renderer, camera
        self._picture, self._bounds = Box(0, 0, camera.width, camera.height), bounds
        self._sway_rate = 2 * np.pi * rng.uniform(*SWAY_HZ, 2)
        self._sway_phase = rng.uniform(0, 2 * np.pi, 2)
        self._drawing: _Drawing | None = None
        self._still_pose: Floats | None = None
        self.layer: Layer | None = None
        self.landmarks = arm.landmarks(track.at(0))
        self.height_m = 0.0

    def move_shoulder(self, to: Floats) -> None:
        """The player leans. No warp can show that, so the arm is drawn afresh."""
        if not _alike(to, self.arm.shoulder, UNSEEN_LEAN_M):
            self.arm.shoulder, self._drawing, self._still_pose = to, None, None

    def update(self, t: float) -> None:
        camera = self._camera
        window = self._poses(t + half_window_s(camera) * np.array([-1, 0, 1]))
        if self._still_pose is not None and _alike(window, self._still_pose, UNSEEN_CHANGE):
            return
        is_still = _alike(window, window[1], UNSEEN_CHANGE)
        self._still_pose = window[1] if is_still else None
        palm = camera.project(window[1:2, :3])
        pose = window[1] if is_still else self._poses(t + camera.delay_at(palm))[0]
        self.landmarks, self.height_m = self.arm.landmarks(pose), float(pose[2])
        reach_m = FLESH_M + np.abs(window - pose)[:, :3].max()
        extent = Box.around(camera.project(self.landmarks), reach_m * camera.px_per_m)
        if not extent.within(self._picture):
            self.layer = None
            return
        if is_still:
            self.layer = self._expose(pose, camera.project(self.landmarks[None, :5]), 0)
            return
        sweep = ShutterSweep(camera, t, lambda times: self.arm.landmarks(self._poses(times))[:, :5])
        smear_px = sweep.smear_px(ON_HAND)
        samples = math.ceil(smear_px / SMEAR_STEP_PX / _shrink(smear_px))
        self.layer = self._expose(pose, sweep.seen(min(max(samples, 1), MOST_SAMPLES)), smear_px)

    def _poses(self, times: Floats) -> Floats:
        poses = self._track.over(times)
        poses[:, :2] += SWAY_M * np.sin(times[:, None] * self._sway_rate + self._sway_phase)
        return poses

    def _expose(self, pose: Floats, seen: Floats, smear_px: float) -> Layer | None:
        """Average the drawing over the places where its landmarks are `seen`."""
        shrink = _shrink(smear_px)
        drawing = self._drawing
        if (
            not drawing
            or drawing.shrink != shrink
            or not _alike(pose, drawing.pose, WARPABLE_CHANGE)
        ):
            drawing = self._drawing = self._draw(pose, seen, shrink)
        if drawing is None:
            return None
        drawn_at = np.column_stack([drawing.landmarks, np.ones(len(drawing.landmarks))])
        # Fitted to the movement alone, and damped, so that an edge-on hand stays sane.
        centred = np.array([[1, 0, 0], [0, 1, 0], [*-drawing.landmarks[ON_HAND].mean(axis=0), 1]])
        design = LANDMARK_WEIGHTS * (drawn_at @ centred)
        damping = np.diag([1.0, 1.0, 0.0]) * (0.015 * self._camera.px_per_m) ** 2
        solver = centred @ np.linalg.solve(design.T @ design + damping, design.T)
        warps = np.eye(3, 2) + solver @ (LANDMARK_WEIGHTS * (seen - drawing.landmarks))
        corners = np.column_stack([drawing.box.corners, np.ones(4)])
        box = Box.around(corners @ warps).within(self._picture)
        if box is None:
            return None
        size = (max(box.size[0] // shrink, 1), max(box.size[1] // shrink, 1))
        to_box = box.to_pixels(size)[:2]
        from_drawing = np.linalg.inv(drawing.box.to_pixels(drawing.pixels.shape[1::-1]))
        moments = [
            cv2.warpAffine(
                drawing.pixels, to_box @ np.vstack([warp.T, [0, 0, 1]]) @ from_drawing, size
            )
            for warp in warps
        ]
        exposed = average(moments)
        return Layer(box, exposed if shrink == 1 else cv2.resize(exposed, box.size))

    def _draw(self, pose: Floats, seen: Floats, shrink: int) -> _Drawing | None:
        landmarks = self._camera.project(self.landmarks[:5])
        margin = DRAWING_MARGIN_PX + np.abs(seen - landmarks)[:, ON_HAND].max()
        region = Box.around(self._picture.corners, margin).within(self._bounds) or self._bounds
        drawn = self._renderer.draw(pose, region, shrink)
        if drawn is None:
            return None
        box, pixels = drawn
        reach_px = CONTACT_SHADOW_M * self._camera.px_per_m / shrink
        return _Drawing(pose, landmarks, box, _with_contact_shadow(pixels, reach_px), shrink)


def _with_contact_shadow(pixels: Pixels, reach_px: float) -> Pixels:
    """Darken whatever lies just beneath, which is all that parts two hands of one colour."""
    cover = cv2.extractChannel(pixels, 3)
    width = 2 * round(reach_px) + 1
    halo = cv2.convertScaleAbs(cv2.blur(cover, (width, width)), alpha=CONTACT_SHADOW_DEPTH)
    return cv2.insertChannel(cv2.max(cover, halo), pixels.copy(), 3)


def _shrink(smear_px: float) -> int:
    return 1 if smear_px <= FULL_SIZE_SMEAR_PX else 2 if smear_px <= HALF_SIZE_SMEAR_PX else 4


def _alike(poses: Floats, other: Floats, tolerance: Floats) -> bool:
    return bool((np.abs(poses - other) <= tolerance).all())
