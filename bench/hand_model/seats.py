"""This module aims the hand model at each seat, and gives the hands that it finds to the seats."""

import cmath
from collections.abc import Mapping
from dataclasses import dataclass

from bench.common.mediapipe_hands import FoundHand, StillHandFinder
from vision.frame import Box, Image, Point

# The crop is about 40 cm wide. One of 5, or one turned to point the hand up, found no more.
CROP_IN_CARD_WIDTHS = 7
FURTHEST_CROP_IN_CARD_WIDTHS = 4.9  # from the pile, which is about where hands rest


@dataclass(frozen=True)
class SeatMap:
    """Places are pixels, as complex numbers. `ways` lead from the pile to each player's mark."""

    pile: complex
    ways: dict[str, complex]
    card_px: float

    def find_hands(self, finder: StillHandFinder, picture: Image) -> list[FoundHand]:
        """A hand that is in two crops may be given twice."""
        side = CROP_IN_CARD_WIDTHS * self.card_px
        furthest = FURTHEST_CROP_IN_CARD_WIDTHS * self.card_px
        middles = (self.pile + way * min(1, furthest / abs(way)) for way in self.ways.values())
        return [hand for middle in middles for hand in finder.find_about(picture, middle, side)]

    def owner_of(self, hand: FoundHand) -> str:
        return min(self.ways, key=lambda player: self.angle_to(player, hand.wrist - self.pile))

    def angle_to(self, player: str, way: complex) -> float:
        return abs(cmath.phase(way / self.ways[player]))


def seat_map(
    pile: Box, seats: Mapping[str, Point], card_px: float, size: tuple[int, int]
) -> SeatMap:
    """`pile` and `seats` are in fractions of the picture, as in a table file."""
    width, height = size
    middle = complex((pile[0] + pile[2]) * width, (pile[1] + pile[3]) * height) / 2
    ways = {name: complex(x * width, y * height) - middle for name, (x, y) in seats.items()}
    return SeatMap(middle, ways, card_px)
