"""This module says whose arm comes from which direction, and learns that as the game goes."""

import math
from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from vision.frame import Image
from vision.table.spotting import thresholds as tuned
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
_FAINTEST_CHANCE = 0.0005
_SIDES = np.array([-1, 1])  # of the right and the left shoulder, going clockwise


def direction_chances(move: Move) -> tuple[Image, Image]:
    """Returns the directions that the move may have come from, and the chance of each."""
    chances = move.by_direction**tuned.SHARPENING
    chances /= chances.sum()
    is_possible = chances > _FAINTEST_CHANCE
    return sector_angles(chances)[is_possible], chances[is_possible]


class _Arm(NamedTuple):
    direction: float
    right: float


class Seats:
    def __init__(self, directions: Mapping[str, float]) -> None:
        self._directions = directions
        self._habits = {player: deque[float](maxlen=_REMEMBERED_MOVES) for player in directions}
        self._arms = {player: deque[_Arm](maxlen=_REMEMBERED_MOVES) for player in directions}
        self.players = tuple(directions)
        self.turns = np.zeros(len(directions))  # Each seat's direction has changed by so much.

    def turn_to(self, directions: Mapping[str, float]) -> None:
        """The pile has moved, and each arm turns with its seat."""
        if directions == self._directions:
            return
        for seat, player in enumerate(self.players):
            turn = math.remainder(directions[player] - self._directions[player], math.tau)
            self.turns[seat] += turn
            habits, arms = self._habits[player], self._arms[player]
            self._habits[player] = deque((each + turn for each in habits), _REMEMBERED_MOVES)
            turned = (_Arm(each.direction + turn, each.right) for each in arms)
            self._arms[player] = deque(turned, _REMEMBERED_MOVES)
        self._directions = directions

    def learn(self, player: str, move: Move) -> None:
        """Call this only for races with every hand in, where the order round the table is sure."""
        self._habits[player].append(move.direction)
        self._arms[player].append(_Arm(move.direction, move.right))

    def shoulders(self) -> tuple[Image, Image]:
        """Returns the direction of each player's right and left shoulder, and the doubt in it."""
        both = np.reshape([self._shoulders_of(player) for player in self.players], (-1, 2, 2))
        return both[:, 0], both[:, 1]

    def fits(self, move: Move) -> dict[str, float]:
        """Returns how well each seat explains the move's direction: about 1 at best."""
        angles, chances = direction_chances(move)
        return {
            player: float(self._likeness(player, angles, move.right) @ chances)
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

    def _shoulders_of(self, player: str) -> tuple[Image, Image]:
        """Each slap that was surely a right or a left arm's moves both, as in a Kalman filter."""
        means = self._directions[player] + tuned.HALF_SHOULDERS_RAD * _SIDES
        doubts = tuned.MARK_SLIP_RAD**2 + tuned.HALF_SHOULDERS_DOUBT_RAD**2 * np.outer(
            _SIDES, _SIDES
        )
        for move in self._arms[player]:
            arm = int(move.right < 0.5)
            miss = math.remainder(move.direction - means[arm], math.tau)
            expected = doubts[arm, arm] + tuned.SLAP_SCATTER_RAD**2
            if abs(2 * move.right - 1) >= _SIDE_TRUST and miss**2 < 9 * expected:
                gain = doubts[arm] / expected
                means, doubts = means + gain * miss, doubts - np.outer(gain, doubts[arm])
        return means, np.sqrt(doubts.diagonal() + tuned.FLIP_BESIDE_SLAP_RAD**2)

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
