"""This module aims MediaPipe's pose model at one seat.

MediaPipe's own pipeline chooses whom to look at by faces, and loses people who sit side-on or close
together. Here the seat says where to look.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from models import POSE, fetch
from models.runtime.litert import LiteNetwork
from vision.frame import Image, Point, shrunk_by
from vision.numerics import chance

# Of the model's 33 points. A pair is the person's left, then their right.
NOSE, EARS, SHOULDERS, ELBOWS, WRISTS = 0, [7, 8], [11, 12], [13, 14], [15, 16]
INDEX_FINGERS, _HIPS = [19, 20], [23, 24]
_POINTS = 33
_MEASURED_BY = [NOSE, *EARS, *SHOULDERS, *ELBOWS, *_HIPS]

_SIDE_PX = 256
_LANDMARKS, _PRESENCE, _HEAT, _WORLD = 0, 1, 3, 4
_HEAT_CELL_PX, _HEAT_REACH_CELLS, _LEAST_HEAT = 4, 3, 0.5
# The model expects the hips in the middle of its picture.
_VIEW_M, _HIPS_BELOW_M = 1.65, 0.37
# It learnt from well-lit pictures, so a dim one is brightened until its lights reach this level.
_BRIGHT_PERCENTILE, _BRIGHT_LEVEL, _MOST_GAIN = 95, 170, 4
CHEST_BELOW_M = 0.1  # from the neck


@dataclass(frozen=True)
class Stance:
    """A stance says where the middle of someone's shoulders is, in pixels, and their scale."""

    neck: Point
    px_per_m: float

    def is_near(self, other: "Stance", metres: float, growth: float) -> bool:
        """`growth` is the most that their sizes may differ, as a natural logarithm."""
        is_as_large = abs(math.log(other.px_per_m / self.px_per_m)) < growth
        return is_as_large and math.dist(self.neck, other.neck) < metres * self.px_per_m

    def metres_from_mark(self, image: Image, chest: Point) -> float:
        """`chest` is where it was marked, in fractions of the picture."""
        across, down = (np.multiply(chest, image.shape[1::-1]) - self.neck) / self.px_per_m
        return math.hypot(across, down - CHEST_BELOW_M)

    def cut(self, image: Image, below_m: float, side_m: float, side_px: int) -> Image:
        """Returns a square about a place so far below the neck, black outside the picture."""
        middle = np.add(self.neck, (0, below_m * self.px_per_m))
        zoom, reach = side_px / (side_m * self.px_per_m), side_m * self.px_per_m / 2 + 2
        size = np.array(image.shape[1::-1])
        left, top = corner = np.clip(middle - reach, 0, size - 1).astype(int)
        right, bottom = np.clip(middle + reach, corner + 1, size).astype(int)
        part, shrink = image[top:bottom, left:right], 1
        while zoom * shrink < 0.6 and min(part.shape[:2]) > 1:  # in one step it would alias
            part, shrink = shrunk_by(part, 2), 2 * shrink
        shift = (corner + shrink / 2 - middle) * zoom + (side_px - 1) / 2
        warp = np.column_stack([zoom * shrink * np.eye(2), shift])
        return cv2.warpAffine(part, warp, (side_px, side_px))


@dataclass(frozen=True)
class Pose:
    """`points` are in pixels. `world` is in metres from the hips: right, down, and away.

    `presence` is the chance that someone is there, and `visible` that each point is not hidden.
    The model places every point, even by guesswork: `heat` is high for those that it has seen.
    """

    presence: float
    points: Image
    world: Image
    visible: Image
    heat: Image

    @property
    def stance(self) -> Stance:
        seen, world = (
            each[_MEASURED_BY, :2] - each[_MEASURED_BY, :2].mean(axis=0)
            for each in (self.points, self.world)
        )
        x, y = self.points[SHOULDERS].mean(axis=0)
        px_per_m = np.linalg.norm(seen) / max(float(np.linalg.norm(world)), 1e-3)
        return Stance((float(x), float(y)), max(float(px_per_m), 1.0))

    @property
    def turn(self) -> float:
        """The turn is in radians: 0 for someone who faces the camera, and pi from behind."""
        right, _, away = self.world[SHOULDERS[0]] - self.world[SHOULDERS[1]]
        return float(np.arctan2(away, right))


class PoseFinder:
    def __init__(self) -> None:
        path = fetch(POSE) / POSE.files[0].name
        self._network = LiteNetwork(path, (_LANDMARKS, _PRESENCE, _HEAT, _WORLD))

    def find(self, image: Image, stance: Stance) -> Pose:
        view = stance.cut(image, _HIPS_BELOW_M, _VIEW_M, _SIDE_PX)
        bright = float(np.percentile(view[::8, ::8].max(axis=2), _BRIGHT_PERCENTILE))
        gain = np.clip(_BRIGHT_LEVEL / max(bright, 1.0), 1, _MOST_GAIN)
        rgb = np.minimum(view[None, ..., ::-1] * np.float32(gain / 255), 1)
        landmarks, presence, heat, world = self._network.run(rgb)
        landmarks = landmarks.reshape(-1, 5)[:_POINTS]
        in_view, peaks = _sharpened(landmarks[:, :2], heat[0])
        metres = (in_view / _SIDE_PX - 0.5) * _VIEW_M + (0, _HIPS_BELOW_M)
        points, visible = metres * stance.px_per_m + stance.neck, chance(landmarks[:, 3])
        return Pose(float(presence.item()), points, world.reshape(-1, 3)[:_POINTS], visible, peaks)


def _sharpened(points: Image, heat: Image) -> tuple[Image, Image]:
    """Each point moves to the middle of its own heat nearby, if its peak is strong."""
    steps = np.arange(-_HEAT_REACH_CELLS, _HEAT_REACH_CELLS + 1)
    own_cells = (points // _HEAT_CELL_PX).astype(int)
    cells = own_cells[:, None, None] + np.dstack(np.meshgrid(steps, steps))
    inside = cells.clip(0, len(heat) - 1)
    near = chance(heat[inside[..., 1], inside[..., 0], np.arange(len(points))[:, None, None]])
    near *= (inside == cells).all(axis=3)
    middles = (near[..., None] * cells).sum(axis=(1, 2)) / (near.sum(axis=(1, 2))[:, None] + 1e-9)
    peaks = near.max(axis=(1, 2))
    return np.where(peaks[:, None] > _LEAST_HEAT, middles * _HEAT_CELL_PX, points), peaks
