"""A prop sprite shows a cup, a bowl, a head or a child as the camera catches it."""

import math

import cv2
import numpy as np

from simulator.artwork.props import (
    SIDE_PX,
    Slice,
    bowl_slices,
    child_slices,
    cup_slices,
    head_slices,
)
from simulator.common.arrays import Floats, Pixels
from simulator.common.geometry import Z_AXIS, rotation
from simulator.motion.leaning import HEAD_RADIUS_M
from simulator.motion.props import Prop, PropKind
from simulator.optics.camera import PinholeCamera
from simulator.optics.shutter import ShutterSweep, half_window_s
from simulator.optics.surroundings import Surroundings
from simulator.people.arm_outfit import cloth_colour, skin_colour
from simulator.rendering.layers import Box, Layer, average

SQUARE = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])
OUTLINE = (SIDE_PX * (SQUARE[:, :2] + 1) / 2).astype(np.float32)
SMEAR_STEP_PX = 6
MOST_SAMPLES = 4
# A moving prop is blurred, and a head is out of focus, so they are drawn this many times smaller.
MOVING_SHRINK = 3


class PropSprite:
    def __init__(
        self, prop: Prop, camera: PinholeCamera, room: Surroundings, rng: np.random.Generator
    ) -> None:
        self.prop, self._camera = prop, camera
        slices = _slices(prop, rng)
        tint = np.append(room.tint, 1)
        self._textures = [np.clip(s.picture * tint, 0, 255).astype(np.uint8) for s in slices]
        self._corners = np.concatenate(
            [s.half_width_m * SQUARE + (s.ahead_m, 0, s.up_m) for s in slices]
        )
        self._standing: tuple[Floats, Layer | None] | None = None

    def layer_at(self, t: float) -> Layer | None:
        camera, track = self._camera, self.prop.track
        if self.prop.kind is PropKind.HEAD and not self.prop.is_lifted(t):
            return None
        pose = track.at(t - half_window_s(camera))
        if np.array_equal(pose, track.at(t + half_window_s(camera))):
            if self._standing is None or not np.array_equal(self._standing[0], pose):
                self._standing = pose, self._paint(camera.project(self._placed(pose[None])), 1)
            return self._standing[1]
        sweep = ShutterSweep(camera, t, lambda times: self._placed(track.over(times)))
        samples = min(max(math.ceil(sweep.smear_px() / SMEAR_STEP_PX), 1), MOST_SAMPLES)
        return self._paint(sweep.seen(samples), MOVING_SHRINK)

    def _placed(self, poses: Floats) -> Floats:
        turned = self._corners @ np.swapaxes(rotation(Z_AXIS, poses[:, 3]), -1, -2)
        return np.asarray(poses[:, None, :3] + turned)

    def _paint(self, seen: Floats, shrink: int) -> Layer | None:
        """Average the prop over the places where its slices' corners are `seen`."""
        box = Box.around(seen).within(Box(0, 0, self._camera.width, self._camera.height))
        if box is None:
            return None
        size = (max(box.size[0] // shrink, 1), max(box.size[1] // shrink, 1))
        moments: list[Pixels] = []
        for corners in seen.reshape(len(seen), -1, 4, 2).astype(np.float32):
            moment = np.zeros((*size[::-1], 4), np.uint8)
            for texture, square in zip(self._textures, corners, strict=True):
                warp = box.to_pixels(size) @ cv2.getPerspectiveTransform(OUTLINE, square)
                Layer(Box(0, 0, *size), cv2.warpPerspective(texture, warp, size)).lay_on(moment)
            moments.append(moment)
        return Layer(box, cv2.resize(average(moments), box.size))


def _slices(prop: Prop, rng: np.random.Generator) -> list[Slice]:
    skin = skin_colour(prop.owner.skin_tone)
    if prop.kind is PropKind.CHILD:
        return child_slices(skin, cloth_colour(rng), rng)
    if prop.kind is PropKind.HEAD:
        return head_slices(skin, cloth_colour(rng), HEAD_RADIUS_M, rng)
    return cup_slices(rng) if prop.kind is PropKind.CUP else bowl_slices(rng)
