"""This module says whose arm comes from which direction, and learns that as the game goes."""

import math
from collections import deque
from collections.abc import Mapping

import numpy as np

from vision.frame import Image
from vision.table.spotting.moves import Move, round_bell, sector_angles

# An arm comes from a shoulder, not the chest, and a seat is marked by eye.
_SPREAD_RAD = math.radians(14)
_FAR_OFF_RAD, _FAR_OFF_SHARE = math.radians(30), 0.04  # someone leans, or uses the far hand
# A right arm comes from before its seat, going clockwise, and a left arm from beyond it. That is
# never trusted wholly: the seat may have been marked at the very shoulder.
_SHOULDER_RAD, _OWN_SIDE_RAD, _SIDE_TRUST = math.radians(11), math.radians(9), 0.85
_HABIT_RAD = math.radians(7)  # how far one arm's moves scatter in simulated games
_HABIT_SHARE = 0.6  # at most: people change hands
_REMEMBERED_MOVES = 10
# The network draws a direction as a wide blob, which this power narrows to its real doubt.
_SHARPENING = 3
_CLEAR_AIM = 0.3  # simulated cards gave about 0.1 from nowhere, and over 0.5 from a hand
_SURE_OF_SEAT = 0.85  # a wrong name on a flip would make a false foul


class Seats:
    def __init__(self, directions: Mapping[str, float]) -> None:
        self._directions = directions
        self._habits = {player: deque[float](maxlen=_REMEMBERED_MOVES) for player in directions}
        self.players = tuple(directions)

    def learn(self, player: str, move: Move) -> None:
        """Call this only for races with every hand in, where the order round the table is sure."""
        self._habits[player].append(move.direction)

    def fits(self, move: Move) -> dict[str, float]:
        """Returns how well each seat explains the move's direction: about 1 at best."""
        angles, chances = sector_angles(move.by_direction), move.by_direction**_SHARPENING
        return {
            player: float(self._likeness(player, angles, move.right) @ chances / chances.sum())
            for player in self.players
        }

    def angle_to(self, player: str, move: Move) -> float:
        """Returns the move's angle from where the player's arm usually comes."""
        usual = np.exp(1j * np.array(self._habits[player] or [self._directions[player]])).sum()
        return abs(math.remainder(move.direction - float(np.angle(usual)), math.tau))

    def likeliest(self, move: Move) -> tuple[str | None, float]:
        """Returns the player, and the chance that it was they."""
        fits = self.fits(move)
        player = max(fits, key=fits.__getitem__, default=None)
        return player, 0.0 if player is None else fits[player] / sum(fits.values())

    def sure_player(self, move: Move) -> str | None:
        player, chance = self.likeliest(move)
        return player if chance >= _SURE_OF_SEAT and move.aim >= _CLEAR_AIM else None

    def _likeness(self, player: str, angles: Image, right: float) -> Image:
        seat, habits = self._directions[player], self._habits[player]
        likeness = (1 - _FAR_OFF_SHARE) * round_bell(angles - seat, _SPREAD_RAD)
        likeness += _FAR_OFF_SHARE * round_bell(angles - seat, _FAR_OFF_RAD)
        known = _SIDE_TRUST * (2 * right - 1)
        shoulder = round_bell(angles - seat + math.copysign(_SHOULDER_RAD, known), _OWN_SIDE_RAD)
        likeness += abs(known) * (shoulder * _SPREAD_RAD / _OWN_SIDE_RAD - likeness)
        if not habits:
            return likeness
        share = _HABIT_SHARE * len(habits) / (len(habits) + 1)
        usual = round_bell(angles - np.array(habits)[:, None], _HABIT_RAD).mean(axis=0)
        return np.asarray((1 - share) * likeness + share * usual * _SPREAD_RAD / _HABIT_RAD)
