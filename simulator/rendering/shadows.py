"""Arms and heads throw soft shadows on the table and the cards."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from simulator.common.arrays import Floats, Indices, Pixels
from simulator.motion.leaning import HEAD_RADIUS_M
from simulator.optics.camera import PinholeCamera
from simulator.optics.surroundings import Surroundings

# Shadows are soft, so they are drawn this many times smaller than the picture.
SHRINK = 8
FRACTION_BITS = 4
UNSEEN_LEVELS = 1
# Pairs of an arm's landmarks, and the width in metres of the limb between them.
LIMBS = ((0, 3, 0.055), (1, 2, 0.05), (3, 4, 0.06), (4, 5, 0.085))
# A hand's shadow has half faded at this height.
FADES_BY_M = 0.35


class Shadows:
    def __init__(self, camera: PinholeCamera, room: Surroundings) -> None:
        self._camera, self._room = camera, room
        self._size = (math.ceil(camera.width / SHRINK), math.ceil(camera.height / SHRINK))
        self._table: Pixels | None = None
        self._shaded = np.zeros((camera.height, camera.width, 4), np.uint8)
        self._applied_light = np.zeros(self._size[::-1], np.uint8)

    def cast_on(
        self, table: Pixels, arms: Sequence[Floats], heads: Sequence[Floats] = ()
    ) -> Pixels:
        """Returns a darkened copy of `table`, given each arm's landmarks and each head's place."""
        light = self._light(np.array(arms), heads)
        # Only the part where the light has changed is shaded again.
        stale = (cv2.absdiff(light, self._applied_light) > UNSEEN_LEVELS) | (
            table is not self._table
        )
        self._table = table
        left, top, width, height = cv2.boundingRect(stale.astype(np.uint8))
        if width:
            cells = np.s_[top : top + height, left : left + width]
            self._applied_light[cells] = light[cells]
            part = tuple(slice(span.start * SHRINK, span.stop * SHRINK) for span in cells)
            enlarged = cv2.resize(light, None, fx=SHRINK, fy=SHRINK)[: len(table), : table.shape[1]]
            gain = cv2.cvtColor(enlarged[part], cv2.COLOR_GRAY2BGRA)
            cv2.multiply(table[part], gain, dst=self._shaded[part], scale=1 / 255)
        return self._shaded.copy()

    def _light(self, arms: Floats, heads: Sequence[Floats]) -> Pixels:
        camera, room = self._camera, self._room
        light = np.full(self._size[::-1], 255, np.uint8)
        px_per_m = camera.px_per_m / SHRINK
        for head in heads:
            faint = 255 * (1 - room.shadow_depth / (1 + float(head[2]) / FADES_BY_M))
            radius = round(HEAD_RADIUS_M * px_per_m * 2**FRACTION_BITS)
            centre = self._falls_at(head).tolist()
            cv2.circle(light, centre, radius, (faint,), cv2.FILLED, cv2.LINE_AA, FRACTION_BITS)
        points = self._falls_at(arms).tolist()
        shades = 255 * (1 - room.shadow_depth / (1 + arms[:, 0, 2].clip(0) / FADES_BY_M))
        for shade, joints in sorted(zip(shades.tolist(), points, strict=True), reverse=True):
            for start, end, width_m in LIMBS:
                width = max(round(width_m * px_per_m), 1)
                cv2.line(
                    light, joints[start], joints[end], (shade,), width, cv2.LINE_AA, FRACTION_BITS
                )
        return cv2.GaussianBlur(light, (0, 0), room.shadow_softness_m * px_per_m)

    def _falls_at(self, points: Floats) -> Indices:
        """Returns where the points' shadows fall, in the fixed point that OpenCV draws in."""
        towards_light = self._room.towards_light
        on_table = points - points[..., 2:] * towards_light / towards_light[2]
        return np.asarray((self._camera.project(on_table) / SHRINK - 0.5) * 2**FRACTION_BITS, int)
