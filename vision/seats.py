"""Says whose arm comes from which direction."""

import math
from collections.abc import Mapping

import numpy as np

from vision.moves import Move, sector_angles

# An arm comes from a shoulder, not the chest, and a seat is marked by eye.
_SPREAD_RAD = math.radians(13)
_FAR_OFF_RAD, _FAR_OFF_SHARE = math.radians(30), 0.04  # someone leans, or uses the far hand
_SURE_OF_SEAT = 0.9  # a wrong name on a flip would make a false foul


class Seats:
    def __init__(self, directions: Mapping[str, float]) -> None:
        self._directions = directions
        self.players = tuple(directions)

    def fits(self, move: Move) -> dict[str, float]:
        """How well each seat explains the move's direction, from 0 to 1."""
        fits = {}
        for player, direction in self._directions.items():
            aside = 1 - np.cos(sector_angles(move.by_direction) - direction)
            likeness = (1 - _FAR_OFF_SHARE) * np.exp(-aside / _SPREAD_RAD**2)
            likeness += _FAR_OFF_SHARE * np.exp(-aside / _FAR_OFF_RAD**2)
            fits[player] = float(likeness @ move.by_direction)
        return fits

    def likeliest(self, move: Move) -> tuple[str | None, float]:
        """The player, and the chance that it was they."""
        fits = self.fits(move)
        player = max(fits, key=fits.__getitem__, default=None)
        return player, 0.0 if player is None else fits[player] / sum(fits.values())

    def surely(self, move: Move) -> str | None:
        player, chance = self.likeliest(move)
        return player if chance >= _SURE_OF_SEAT else None
