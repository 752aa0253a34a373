"""This module says where the table camera hangs, how it projects, and how its shutter works."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from simulator.artwork.tacocat_cards import CARD_WIDTH_MM
from simulator.common.arrays import Floats
from simulator.common.geometry import Z_AXIS, rotation
from simulator.common.seeds import random_stream

CARD_WIDTH_AT_720P_PX = (80, 150)
MOST_TILT_DEGREES = 35
NEAREST_M = 0.12
# Which way the shutter rolls over the picture, as right and down, after each quarter turn.
READOUT_WAYS = np.array([(0, 1), (-1, 0), (0, -1), (1, 0)], float)


@dataclass(frozen=True)
class PinholeCamera:
    """The pinhole is `distance_m` from the pile, which it shows at `pile_at` (fractions).

    It leans `tilt` radians from straight above, towards the bearing `tilt_towards`. A frame's
    time is the middle of the exposure of its middle row; the rows are read in `readout_s`. A
    bump at `bumped_at` shakes the picture, and leaves it moved by `bump` of its height. One that
    `stands_upright` has the far side of the table at the top of its picture. Each of `shakes` is a
    time, and how far right and down the picture then swings, as shares of its height. A camera
    that `mirrors` swaps left and right last of all, so `project` knows nothing of it. A phone's
    picture is given `quarter_turns` clockwise to stand upright, and its shutter turns with it.
    """

    width: int
    height: int
    fps: float
    card_width_px: float
    distance_m: float
    tilt: float
    tilt_towards: float
    pile_at: tuple[float, float]
    exposure_s: float
    readout_s: float
    softness_px: float
    noise_levels: float
    dropped_share: float
    bumped_at: float | None = None
    bump: tuple[float, float] = (0.0, 0.0)
    stands_upright: bool = False
    shakes: tuple[tuple[float, float, float], ...] = ()
    mirrors: bool = False
    quarter_turns: int = 0

    @property
    def px_per_m(self) -> float:
        """Returns the scale at the pile."""
        return self.card_width_px / (CARD_WIDTH_MM / 1000)

    def raised(self, times: float) -> "PinholeCamera":
        """Returns the same camera, so many times as far from the pile."""
        return replace(
            self, card_width_px=self.card_width_px / times, distance_m=self.distance_m * times
        )

    @cached_property
    def _axes(self) -> Floats:
        """Returns the picture's right, its down, and the line of sight, as columns."""
        swing = rotation(Z_AXIS, self.tilt_towards)
        roll = rotation(Z_AXIS, np.pi / 2) if self.stands_upright else swing.T
        return swing @ rotation(1, self.tilt) @ roll @ np.diag([1.0, -1.0, -1.0])

    @cached_property
    def position(self) -> Floats:
        off_centre = (np.array(self.pile_at) - 0.5) * (self.width, self.height) / self.px_per_m
        return np.asarray(-self._axes @ np.array([*off_centre, self.distance_m]))

    @cached_property
    def matrix(self) -> Floats:
        """Returns the matrix that takes (x, y, z, 1) to (column, row, 1) times the depth."""
        focal = self.px_per_m * self.distance_m
        lens = np.array([[focal, 0, self.width / 2], [0, focal, self.height / 2], [0, 0, 1]])
        return np.asarray(lens @ np.column_stack([self._axes.T, -self._axes.T @ self.position]))

    def project(self, points: Floats) -> Floats:
        """Returns columns and rows. A point beside or behind the camera lands far outside."""
        seen = points @ self.matrix[:, :3].T + self.matrix[:, 3]
        centre = np.array([self.width / 2, self.height / 2])
        depth = seen[..., 2:]
        return np.asarray(centre + (seen[..., :2] - centre * depth) / np.maximum(depth, NEAREST_M))

    def delay_at(self, pixels: Floats) -> Floats:
        """Returns how long after the frame's time these columns and rows are exposed."""
        from_middle = np.clip(pixels / (self.width, self.height), 0, 1) - 0.5
        return np.asarray(from_middle @ READOUT_WAYS[self.quarter_turns] * self.readout_s)

    def edge_towards(self, point: Floats) -> Floats:
        """Returns the last place in the picture on the straight way from the pile to `point`."""
        way = np.linspace(0, 1, 200)[:, None] * point
        seen = self.project(way)
        inside = ((seen >= 0) & (seen <= (self.width, self.height))).all(axis=1)
        return np.asarray(way[np.flatnonzero(inside)[-1]])


def choose_camera(seed: int, size: tuple[int, int] = (1280, 720), fps: float = 30) -> PinholeCamera:
    rng = random_stream(seed, "camera")
    return PinholeCamera(
        width=size[0],
        height=size[1],
        fps=fps,
        card_width_px=rng.uniform(*CARD_WIDTH_AT_720P_PX) * min(size) / 720,
        distance_m=rng.uniform(0.6, 0.95),
        tilt=np.radians(rng.uniform(0, MOST_TILT_DEGREES)),
        tilt_towards=rng.uniform(0, 2 * np.pi),
        pile_at=(rng.uniform(0.42, 0.58), rng.uniform(0.44, 0.56)),
        exposure_s=min(np.exp(rng.uniform(np.log(0.004), np.log(0.03))), 0.95 / fps),
        readout_s=min(rng.uniform(0.008, 0.03), 0.95 / fps),
        softness_px=rng.uniform(0.55, 0.95),
        noise_levels=rng.uniform(1, 4.5),
        dropped_share=rng.uniform(0.003, 0.02) if rng.random() < 0.5 else 0.0,
    )
