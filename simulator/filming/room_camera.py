"""The room camera is a second camera that sees the players' bodies from a gap between the seats."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from simulator.artwork.tacocat_cards import CARD_WIDTH_MM
from simulator.common.geometry import bearing
from simulator.common.seeds import random_stream
from simulator.optics.camera import PinholeCamera, choose_camera
from simulator.people.players import SeatedPlayer, seat_players

FROM_PILE_M = (1.0, 2.0)
ABOVE_TABLE_M = (0.2, 0.85)  # from a laptop's lid to a shelf
FOCAL_LENGTH_IN_WIDTHS = (0.55, 0.85)  # a view 60 to 85 degrees wide
AIMED_ABOVE_TABLE_M = (0.18, 0.36)
SHELF_FROM_PILE_M, SHELF_M = (1.5, 2.2), (0.6, 1.3)
# More players than fill such a table get a larger one, and the camera stands back with its edge.
USUAL_MOST_SEATS, SEAT_WIDTH_M = 7, 0.58


def place_room_camera(
    seed: int, names: Sequence[str], overhead: PinholeCamera, size: tuple[int, int] = (1280, 720)
) -> tuple[PinholeCamera, list[SeatedPlayer]]:
    """Place a room camera and seat the players, who leave it one seat or more."""
    rng = random_stream(seed, "room camera")
    most_empty = max(1, min(len(names), USUAL_MOST_SEATS - len(names)))
    empty = int(rng.integers(1, most_empty + 1))
    seated = seat_players(seed, [*names, *[""] * empty], overhead, SEAT_WIDTH_M)
    towards = bearing(sum((each.chest for each in seated[len(names) :]), np.zeros(3)))
    height, aim = rng.uniform(*ABOVE_TABLE_M), rng.uniform(*AIMED_ABOVE_TABLE_M)
    outgrown_m = max(len(seated) - USUAL_MOST_SEATS, 0) * SEAT_WIDTH_M / (2 * np.pi)
    place = (rng.uniform(*FROM_PILE_M) + outgrown_m, towards, height)
    return looking_across(seed, place, aim, size, overhead.fps), seated[: len(names)]


def place_camera_over_shoulders(
    seed: int, names: Sequence[str], overhead: PinholeCamera, size: tuple[int, int] = (1280, 720)
) -> tuple[PinholeCamera, list[SeatedPlayer]]:
    """Seat the players all round the table, and put the camera on a shelf behind any of them."""
    rng = random_stream(seed, "camera over shoulders")
    place = (rng.uniform(*SHELF_FROM_PILE_M), rng.uniform(0, 2 * np.pi), rng.uniform(*SHELF_M))
    camera = looking_across(seed, place, rng.uniform(*AIMED_ABOVE_TABLE_M), size, overhead.fps)
    return camera, seat_players(seed, names, overhead, SEAT_WIDTH_M)


def looking_across(
    seed: int, place: tuple[float, float, float], aim_m: float, size: tuple[int, int], fps: float
) -> PinholeCamera:
    """Aim a camera above the pile. Its `place` is a distance from it, a bearing and a height."""
    (from_pile_m, towards, height_m), rng = place, random_stream(seed, "room lens")
    focal_px = rng.uniform(*FOCAL_LENGTH_IN_WIDTHS) * size[0]
    tilt = float(np.arctan2(from_pile_m, height_m - aim_m))
    depth_m = from_pile_m * np.sin(tilt) + height_m * np.cos(tilt)
    return replace(
        choose_camera(int(rng.integers(2**31)), size, fps),
        card_width_px=focal_px * CARD_WIDTH_MM / 1000 / depth_m,
        distance_m=depth_m,
        tilt=tilt,
        tilt_towards=towards,
        pile_at=(
            rng.uniform(0.46, 0.54),
            0.5 + aim_m * np.sin(tilt) * focal_px / depth_m / size[1],
        ),
        stands_upright=True,
    )
