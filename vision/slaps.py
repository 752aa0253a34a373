"""Shares out the hands that land together among the players.

Seen together they fit better than one by one: where two arms lie between the same two seats, each
player has one of them.
"""

import math
from collections.abc import Sequence

from engine.events import Slap
from vision.moves import SPREAD_S, Kind, Move
from vision.seats import Seats

_CLEAR_WEIGHT = 0.5  # more likely a slap than not
_QUIET_S = 0.7  # after the latest hand: longer than the spread of people's reactions
_LONGEST_RACE_S = 3.0
_RACE_ODDS = 12.0  # a faint hand is this much likelier to be real when the others are racing
_SECOND_HAND_FIT = 0.03  # an arm must fit a seat this badly to be a neighbour's second instead
# Of simulated landings, about 95% lie within this many seconds plus so many times the blur.
_ERROR_S, _ERROR_BLURS = 0.014, 1.0


class SlapSorter:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._hands: list[Move] = []

    @property
    def earliest(self) -> float:
        return min((hand.t for hand in self._hands), default=math.inf)

    def add(self, hand: Move) -> None:
        self._hands.append(hand)

    def due(self, settled: float) -> list[Slap]:
        """The slaps, once no hand that lands after `settled` could change whose they are."""
        if not self._hands:
            return []
        clear = [hand for hand in self._hands if hand.weight >= _CLEAR_WEIGHT]
        is_over = (
            settled - max(hand.t for hand in clear or self._hands) > _QUIET_S
            or settled - self.earliest > _LONGEST_RACE_S
            or len(clear) >= len(self._seats.players) == len(self._share_out(clear))
        )
        if not is_over:
            return []
        hands, self._hands = self._hands, []
        is_race = len(self._share_out(clear)) >= 2
        owners = self._share_out(hands) if is_race else {}
        slaps = [_slap(hand, player, _in_a_race(hand.weight)) for player, hand in owners.items()]
        for hand in clear:
            player, chance = self._seats.likeliest(hand)
            if player and not any(hand is owned for owned in owners.values()):
                slaps.append(_slap(hand, player, min(hand.weight, chance)))
        return slaps

    def _share_out(self, hands: Sequence[Move]) -> dict[str, Move]:
        """At most one hand for each player: the likeliest of all the ways to do that."""
        best: dict[frozenset[str], tuple[float, dict[str, Move]]] = {frozenset(): (1.0, {})}
        for hand in hands:
            fits, before = self._seats.fits(hand), list(best.items())
            for player, fit in fits.items():
                # A faint hand counts only where it points at a seat.
                worst = _SECOND_HAND_FIT * (
                    max(fits.values()) if hand.weight >= _CLEAR_WEIGHT else 1
                )
                gain = min(hand.weight, 1) * fit / worst
                for taken, (odds, owners) in before:
                    if player not in taken and odds * gain > best.get(taken | {player}, (0,))[0]:
                        best[taken | {player}] = (odds * gain, {**owners, player: hand})
        return max(best.values(), key=lambda way: way[0])[1]


def _in_a_race(weight: float) -> float:
    return _RACE_ODDS * weight / (_RACE_ODDS * weight + max(1 - weight, 0))


def _slap(hand: Move, player: str, confidence: float) -> Slap:
    blur = math.sqrt(max(hand.spread**2 - SPREAD_S[Kind.SLAP] ** 2, 0))
    return Slap(hand.t, player, _ERROR_S + _ERROR_BLURS * blur, round(confidence, 2))
