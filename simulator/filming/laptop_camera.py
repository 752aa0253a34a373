"""A laptop's own camera stands in a gap between the seats and looks along the table."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from simulator.artwork.tacocat_cards import CARD_WIDTH_MM
from simulator.common.geometry import bearing
from simulator.common.seeds import random_stream
from simulator.optics.camera import PinholeCamera
from simulator.people.players import SeatedPlayer, seat_players
from simulator.scripts.games import Span

LID_HEIGHT_M = (0.19, 0.24)
FOCAL_LENGTH_IN_WIDTHS = (0.7, 0.85)  # a view 60 to 70 degrees wide
# Degrees off vertical, and the height of what it stands on.
STANDS: dict[str, tuple[Span, float]] = {"table": ((60, 75), 0.0), "box": ((38, 50), 0.3)}


def place_laptop_camera(
    seed: int, names: Sequence[str], overhead: PinholeCamera, stand: str
) -> tuple[PinholeCamera, list[SeatedPlayer]]:
    """Seat the players round a laptop, whose camera has the sensor of the `overhead` one."""
    rng, (degrees, raised_m) = random_stream(seed, "laptop"), STANDS[stand]
    *players, gap = seat_players(seed, [*names, ""], overhead)
    tilt = np.radians(rng.uniform(*degrees))
    distance_m = (raised_m + rng.uniform(*LID_HEIGHT_M)) / np.cos(tilt)
    focal_px = rng.uniform(*FOCAL_LENGTH_IN_WIDTHS) * overhead.width
    camera = replace(
        overhead,
        card_width_px=focal_px * CARD_WIDTH_MM / 1000 / distance_m,
        distance_m=distance_m,
        tilt=tilt,
        tilt_towards=bearing(gap.chest),
        pile_at=(overhead.pile_at[0], 0.55),
        stands_upright=True,
    )
    return camera, players
