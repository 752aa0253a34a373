"""The surroundings are the table top and the light on it."""

from dataclasses import dataclass

import cv2
import numpy as np

from simulator.common.arrays import Floats, Pixels
from simulator.common.geometry import UP, flat_direction
from simulator.common.seeds import random_stream
from simulator.optics.camera import PinholeCamera

# Blue, green, red. Several woods are the colour of skin on purpose.
TABLE_COLOURS = {
    "wood": ((150, 190, 222), (112, 155, 205), (70, 110, 165), (48, 70, 112), (32, 42, 62)),
    "cloth": ((70, 105, 40), (60, 50, 150), (130, 80, 50), (205, 218, 225), (140, 165, 215)),
    "plain": ((235, 236, 238), (150, 150, 150), (38, 36, 36), (150, 180, 225), (60, 85, 125)),
}
# The dye of a checked cloth, which is woven with white.
CHECK_COLOURS = ((40, 35, 190), (150, 70, 30), (60, 120, 40), (35, 35, 38), (50, 190, 230))
CHECK_WHITE = (232, 238, 240)
CHECK_PX = (9, 45)
TABLE_TEXTURE_PX = 1536
TABLE_SPAN_M = 1.6


@dataclass(frozen=True)
class Surroundings:
    """`warmth` runs from -1, daylight blue, to 1. `flicker` is the mains ripple's depth.

    `passing_shadow` is the depth of the shadows of people who move about.
    """

    table: str
    table_colour: tuple[int, int, int]
    light_level: float
    warmth: float
    light_bearing: float
    light_slant: float
    shadow_depth: float
    shadow_softness_m: float
    flicker: float
    flicker_hz: float
    passing_shadow: float = 0.0

    @property
    def tint(self) -> Floats:
        """Returns the factors by which the light scales blue, green and red."""
        return np.asarray(
            self.light_level * np.array([1 - 0.13 * self.warmth, 0.98, 1 + 0.06 * self.warmth])
        )

    @property
    def towards_light(self) -> Floats:
        aside = flat_direction(self.light_bearing)
        return np.asarray(np.cos(self.light_slant) * UP + np.sin(self.light_slant) * aside)


def choose_surroundings(seed: int) -> Surroundings:
    rng = random_stream(seed, "room")
    table = str(rng.choice(list(TABLE_COLOURS), p=[0.5, 0.25, 0.25]))
    return Surroundings(
        table=table,
        table_colour=TABLE_COLOURS[table][rng.integers(len(TABLE_COLOURS[table]))],
        light_level=rng.triangular(0.5, 0.95, 1.08),
        warmth=rng.uniform(-0.6, 1),
        light_bearing=rng.uniform(0, 2 * np.pi),
        light_slant=rng.uniform(0.1, 0.8),
        shadow_depth=rng.uniform(0.15, 0.5),
        shadow_softness_m=rng.uniform(0.005, 0.018),
        flicker=rng.uniform(0.03, 0.2) if rng.random() < 0.4 else 0.0,
        flicker_hz=float(rng.choice([100, 120])) + rng.uniform(-0.3, 0.3),
    )


def table_picture(seed: int, room: Surroundings, camera: PinholeCamera) -> Pixels:
    """Returns the empty table as the camera sees it, in BGRA."""
    rng = random_stream(seed, "table")
    texture = np.clip(_texture(room, rng), 0, 255).astype(np.uint8)
    angle, step = rng.uniform(0, np.pi), TABLE_SPAN_M / TABLE_TEXTURE_PX
    across, down = step * flat_direction(angle), step * flat_direction(angle + np.pi / 2)
    corner = -(across + down) * TABLE_TEXTURE_PX / 2
    to_world = np.vstack([np.column_stack([across, down, corner]), [0, 0, 1]])
    size = (camera.width, camera.height)
    seen = cv2.warpPerspective(
        texture, camera.matrix @ to_world, size, borderMode=cv2.BORDER_REFLECT
    )
    return np.asarray(cv2.cvtColor(seen, cv2.COLOR_BGR2BGRA))


def mottle(rng: np.random.Generator, cells: tuple[int, int], size: tuple[int, int]) -> Floats:
    """Returns smooth noise of about unit strength, with `cells` blotches across and down."""
    coarse = rng.standard_normal(cells[::-1], np.float32)
    return np.asarray(cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC), np.float32)


def _texture(room: Surroundings, rng: np.random.Generator) -> Floats:
    colour = (room.table_colour * room.tint).astype(np.float32)
    if room.table == "checked":
        stripes = np.arange(TABLE_TEXTURE_PX) // rng.integers(*CHECK_PX) % 2
        dyed = cv2.blur((stripes[:, None] + stripes).astype(np.float32) / 2, (2, 2))[..., None]
        weave = 1 + 0.035 * _grain(rng, 900, 900) + 0.03 * _grain(rng, 14, 9)
        return np.asarray(weave[..., None] * (dyed * colour + (1 - dyed) * CHECK_WHITE * room.tint))
    pattern = {"wood": _wood, "cloth": _cloth, "plain": _plain}[room.table](rng)
    return np.asarray(pattern.astype(np.float32)[..., None] * colour)


def _grain(rng: np.random.Generator, across: int, down: int) -> Floats:
    return mottle(rng, (across, down), (TABLE_TEXTURE_PX, TABLE_TEXTURE_PX))


def _wood(rng: np.random.Generator) -> Floats:
    rows = np.arange(TABLE_TEXTURE_PX, dtype=np.float32)[:, None]
    plank_px = int(rng.integers(90, 400))
    plank_shades = rng.normal(0, 0.04, TABLE_TEXTURE_PX).astype(np.float32)
    plank = plank_shades[rows.astype(int) // plank_px]
    rings = np.sin(rows / rng.uniform(1.5, 4) + 5 * _grain(rng, 5, 24) + 300 * plank)
    figure = rng.uniform(0.02, 0.07) * rings + 0.035 * _grain(rng, 30, 700)
    return np.asarray(1 + plank + figure - 0.25 * (rows % plank_px < 1.5))


def _cloth(rng: np.random.Generator) -> Floats:
    stripes = (np.arange(TABLE_TEXTURE_PX) // rng.integers(12, 60) % 2).astype(np.float32)
    checks = rng.choice([0, 0.1, 0.22]) * (stripes[:, None] + stripes - 1)
    return np.asarray(1 - checks + 0.035 * _grain(rng, 900, 900) + 0.025 * _grain(rng, 14, 9))


def _plain(rng: np.random.Generator) -> Floats:
    return np.asarray(1 + 0.01 * _grain(rng, 10, 10) + 0.008 * _grain(rng, 500, 500))
