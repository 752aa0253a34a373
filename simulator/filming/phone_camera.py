"""A phone is propped in a gap between the seats, and looks down at the pile from one side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from simulator.artwork.tacocat_cards import CARD_WIDTH_MM
from simulator.common.geometry import bearing
from simulator.common.seeds import random_stream
from simulator.filming.room_camera import SEAT_WIDTH_M
from simulator.optics.camera import PinholeCamera
from simulator.people.players import SeatedPlayer, seat_players
from simulator.scripts.games import Span

# By degrees off vertical: a shelf or a cereal box on books, a mug on two pots, and one on one pot.
LENS_HEIGHTS_M: dict[int, Span] = {30: (0.45, 0.65), 45: (0.35, 0.5), 60: (0.22, 0.32)}
# A main camera of 24 to 28 mm, a little cropped for video, sees 60 to 72 degrees the long way.
FOCAL_LENGTH_IN_LONG_SIDES = (0.69, 0.87)
PILE_AT = (0.42, 0.58)
# Players are seated outside a camera's picture. By one so close, they sit as near as they like.
SEATING_ZOOM = 4


@dataclass(frozen=True)
class PhoneView:
    degrees: int
    is_upright: bool

    def __str__(self) -> str:
        return f"{self.degrees}-{'upright' if self.is_upright else 'sideways'}"


VIEWS = tuple(PhoneView(degrees, way) for degrees in LENS_HEIGHTS_M for way in (False, True))


def place_phone(
    seed: int, names: Sequence[str], overhead: PinholeCamera, view: PhoneView
) -> tuple[PinholeCamera, list[SeatedPlayer]]:
    """Seat the players round a phone, whose camera has the sensor of the `overhead` one."""
    rng, close = random_stream(seed, "phone"), overhead.raised(1 / SEATING_ZOOM)
    *players, gap = seat_players(seed, [*names, ""], close, SEAT_WIDTH_M)
    short, long = sorted((overhead.width, overhead.height))
    tilt = np.radians(view.degrees)
    distance_m = rng.uniform(*LENS_HEIGHTS_M[view.degrees]) / np.cos(tilt)
    focal_px = rng.uniform(*FOCAL_LENGTH_IN_LONG_SIDES) * long
    camera = replace(
        overhead,
        width=short if view.is_upright else long,
        height=long if view.is_upright else short,
        card_width_px=focal_px * CARD_WIDTH_MM / 1000 / distance_m,
        distance_m=distance_m,
        tilt=tilt,
        tilt_towards=bearing(gap.chest),
        pile_at=(rng.uniform(*PILE_AT), rng.uniform(*PILE_AT)),
        stands_upright=True,
        quarter_turns=1 if view.is_upright else int(rng.choice([0, 2])),
    )
    return camera, players
