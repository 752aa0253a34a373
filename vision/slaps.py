"""Shares out the hands that land together among the players.

Seen together they fit better than one by one: where two arms lie between the same two seats, each
player has one of them.
"""

import math
from collections.abc import Mapping, Sequence

from engine.events import Flip, Slap
from vision.moves import Move
from vision.seats import Seats

_QUIET_S = 0.7  # after the latest hand: longer than the spread of people's reactions
_DOUBTFUL_QUIET_S = 1.5  # before a faint hand stands in for a player who may only be slow
_LONGEST_RACE_S = 3.0
_RACE_ODDS = 12.0  # a faint hand is this much likelier to be real when the others are racing
_LONE_WEIGHT = 0.65  # with no race: pushing or gathering cards reaches 0.6, and most slaps 0.8
_FINGERS_S, _FINGERS_RAD = 0.1, math.radians(140)
_FIRM_WEIGHT, _FIRM_FIT = 0.85, 0.3  # such fingers fell short of one or the other in simulation
_PLACING_S = 0.12  # a flipper's hand this near to its card's rest may only be placing it
_SECOND_HAND_FIT = 0.03  # an arm must fit a seat this badly to be a neighbour's second instead
# One arm cannot land twice this quickly, so two such landings are one whose time is in doubt.
_SAME_LANDING_S, _SAME_ARM_RAD = 0.3, math.radians(15)
_SAME_MOMENT_S, _WIDEST_ARM_RAD = 0.05, math.radians(45)  # a broad arm can make two blobs
# Arms this near each other can land as one. Nobody may lose for a hand that could be so hidden.
_HIDING_RAD, _HIDDEN_ERROR_S, _HIDDEN_CONFIDENCE = math.radians(30), 0.12, 0.3
# Of simulated landings, over 95% lie within this many seconds, plus so many times the spread that
# the network's blob has beyond a sharp one's.
_ERROR_S, _ERROR_SPREADS, _SHARP_SPREAD_S = 0.02, 2.5, 0.035


class SlapSorter:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._hands: list[Move] = []
        self._flip: Flip | None = None

    @property
    def earliest(self) -> float:
        return min((hand.t for hand in self._hands), default=math.inf)

    def add(self, hand: Move) -> None:
        self._hands.append(hand)

    def flipped(self, flip: Flip) -> None:
        self._flip = flip

    def due(self, settled: float) -> list[Slap]:
        """The slaps, once no hand that lands after `settled` could change whose they are."""
        if not self._hands:
            return []
        clear = [hand for hand in self._hands if hand.is_clear]
        quiet = settled - max(hand.t for hand in clear or self._hands)
        is_over = (
            (quiet > _QUIET_S and (quiet > _DOUBTFUL_QUIET_S or not self._is_in_doubt(clear)))
            or settled - self.earliest > _LONGEST_RACE_S
            or self._is_complete(clear)
        )
        if not is_over:
            return []
        hands = [hand for hand in self._hands if not self._was_placing(hand, len(clear) < 2)]
        clear, self._hands = [hand for hand in hands if hand.is_clear], []
        is_race = len(self._share_out(clear)) >= 2
        owners = self._share_out(hands) if is_race else {}
        spare = [
            hand
            for hand in clear
            if all(hand is not owned for owned in owners.values())
            and not any(_may_be_fingers_of(owned, hand) for owned in owners.values())
        ]
        slaps = []
        for player, hand in owners.items():
            echoes = [other for other in spare if _is_same_landing(hand, other)]
            slaps.append(_slap(hand, player, _in_a_race(hand.weight), echoes))
            if len(owners) == len(self._seats.players):
                self._seats.learn(player, hand)
        slaps += self._hidden(owners)
        for hand in spare:
            likeliest, chance = self._seats.likeliest(hand)
            is_echo = any(_is_same_landing(owned, hand) for owned in owners.values())
            if likeliest and hand.weight >= _LONE_WEIGHT and not is_echo:
                slaps.append(_slap(hand, likeliest, min(hand.weight, chance)))
        return slaps

    def _is_in_doubt(self, clear: Sequence[Move]) -> bool:
        owners = self._share_out(self._hands) if len(clear) >= 2 else {}
        return bool(self._hidden(owners)) or any(not hand.is_clear for hand in owners.values())

    def _hidden(self, owners: Mapping[str, Move]) -> list[Slap]:
        """A very doubtful slap for each missing player whose arm may lie along a neighbour's."""
        slaps = []
        for player in self._seats.players:
            near = [h for h in owners.values() if self._seats.angle_to(player, h) < _HIDING_RAD]
            if near and player not in owners:
                slaps.append(Slap(near[0].t, player, _HIDDEN_ERROR_S, _HIDDEN_CONFIDENCE))
        return slaps

    def _is_complete(self, hands: Sequence[Move]) -> bool:
        """Whether every player's hand is down, beyond a doubt that a later one could settle."""
        if len(hands) < len(self._seats.players):
            return False
        owners = self._share_out(hands)
        return len(owners) == len(self._seats.players) and not any(
            _may_be_fingers_of(other, hand)
            and (hand.weight < _FIRM_WEIGHT or self._seats.fits(hand)[player] < _FIRM_FIT)
            for player, hand in owners.items()
            for other in hands
        )

    def _was_placing(self, hand: Move, is_alone: bool) -> bool:
        """In a race, only if that arm lands again: a missing hand would lose."""
        flip = self._flip
        if flip is None or abs(hand.t - flip.t) > _PLACING_S:
            return False
        later = (other for other in self._hands if other.t > hand.t + _PLACING_S)
        lands_again = any(hand.angle_to(other) < _SAME_ARM_RAD for other in later)
        is_flippers = flip.player in (self._seats.likeliest(hand)[0], None)
        return is_flippers and (is_alone or lands_again)

    def _share_out(self, hands: Sequence[Move]) -> dict[str, Move]:
        """At most one hand for each player: the likeliest of all the ways to do that."""
        best: dict[frozenset[str], tuple[float, dict[str, Move]]] = {frozenset(): (1.0, {})}
        for hand in hands:
            fits, before = self._seats.fits(hand), list(best.items())
            for player, fit in fits.items():
                # A faint hand counts only where it points at a seat.
                worst = _SECOND_HAND_FIT * (max(fits.values()) if hand.is_clear else 1)
                gain = min(hand.weight, 1) * fit / worst
                for taken, (odds, owners) in before:
                    if player not in taken and odds * gain > best.get(taken | {player}, (0,))[0]:
                        best[taken | {player}] = (odds * gain, {**owners, player: hand})
        return max(best.values(), key=lambda way: way[0])[1]


def _in_a_race(weight: float) -> float:
    return _RACE_ODDS * weight / (_RACE_ODDS * weight + max(1 - weight, 0))


def _may_be_fingers_of(hand: Move, other: Move) -> bool:
    """Fingers that reach over the pile can look like a hand from the far side."""
    return abs(hand.t - other.t) < _FINGERS_S and hand.angle_to(other) > _FINGERS_RAD


def _is_same_landing(one: Move, other: Move) -> bool:
    gap, angle = abs(one.t - other.t), one.angle_to(other)
    return (gap < _SAME_LANDING_S and angle < _SAME_ARM_RAD) or (
        gap < _SAME_MOMENT_S and angle < _WIDEST_ARM_RAD
    )


def _slap(hand: Move, player: str, confidence: float, echoes: Sequence[Move] = ()) -> Slap:
    error = _ERROR_S + _ERROR_SPREADS * max(hand.spread - _SHARP_SPREAD_S, 0)
    times = [each.t for each in (hand, *echoes)]
    first, last = min(times), max(times)
    return Slap((first + last) / 2, player, error + (last - first) / 2, round(confidence, 2))
