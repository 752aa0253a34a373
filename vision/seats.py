"""Says whose arm comes from which direction."""

import itertools
import math
from collections.abc import Mapping, Sequence

from vision.layout import angle_between

# An arm comes from a shoulder, not the chest, and the elbow swings: it misses its seat by this.
_SPREAD_RAD = math.radians(18)
_SECOND_ARM_RAD = math.radians(42)  # an arm is this far off its seat before a neighbour gets two
_MOST_ARMS = 12  # bounds the search; more landings than this in one race are repeats


class Seats:
    def __init__(self, directions: Mapping[str, float]) -> None:
        self._directions = directions

    def __len__(self) -> int:
        return len(self._directions)

    def nearest(self, direction: float) -> tuple[str | None, float]:
        """The likeliest player, and the chance that it is they."""
        if not self._directions:
            return None, 0.0
        misfits = {player: self._misfit(player, direction) for player in self._directions}
        player = min(misfits, key=misfits.__getitem__)
        odds = (math.exp((misfits[player] - m) / (2 * _SPREAD_RAD**2)) for m in misfits.values())
        return player, 1 / sum(odds)

    def share_out(self, directions: Sequence[float]) -> list[str]:
        """A player for each of the first arms. Seen together they fit better than one by one."""
        directions = directions[:_MOST_ARMS]
        choices = [
            sorted(self._directions, key=lambda player: self._misfit(player, direction))[:2]
            for direction in directions
        ]

        def cost(players: Sequence[str]) -> float:
            second_arms = len(players) - len(set(players))
            return sum(map(self._misfit, players, directions)) + second_arms * _SECOND_ARM_RAD**2

        return list(min(itertools.product(*choices), key=cost, default=()))

    def _misfit(self, player: str, direction: float) -> float:
        return angle_between(self._directions[player], direction) ** 2
