"""The soft shadows that arms throw on the table and the cards."""

from collections.abc import Iterable

import cv2
import numpy as np

from simulator.arrays import Floats, Pixels
from simulator.camera import Camera
from simulator.room import Room

# Shadows are soft, so they are drawn this many times smaller than the picture.
SHRINK = 8
FRACTION_BITS = 4
# Pairs of an arm's landmarks, and the width in metres of the limb between them.
LIMBS = ((0, 3, 0.055), (1, 2, 0.05), (3, 4, 0.06), (4, 5, 0.085))
# A hand's shadow has half faded at this height.
FADES_BY_M = 0.35


def cast_shadows(canvas: Pixels, arms: Iterable[Floats], camera: Camera, room: Room) -> Pixels:
    """A darkened copy of `canvas`. `arms` holds the landmarks of each arm."""
    size = (camera.width // SHRINK, camera.height // SHRINK)
    light = np.full(size[::-1], 255, np.uint8)
    px_per_m = camera.px_per_m / SHRINK
    for landmarks in sorted(arms, key=lambda landmarks: -landmarks[0, 2]):
        on_table = landmarks - landmarks[:, 2:] * room.towards_light / room.towards_light[2]
        points = ((camera.project(on_table) / SHRINK - 0.5) * 2**FRACTION_BITS).astype(int).tolist()
        shade = 255 * (1 - room.shadow_depth / (1 + max(landmarks[0, 2], 0) / FADES_BY_M))
        for start, end, width_m in LIMBS:
            width = max(round(width_m * px_per_m), 1)
            cv2.line(light, points[start], points[end], (shade,), width, cv2.LINE_AA, FRACTION_BITS)
    soft = cv2.GaussianBlur(light, (0, 0), room.shadow_softness_m * px_per_m)
    full_size = cv2.resize(soft, (camera.width, camera.height))
    return cv2.multiply(canvas, cv2.cvtColor(full_size, cv2.COLOR_GRAY2BGRA), scale=1 / 255)
