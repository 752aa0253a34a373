"""Shares out the hands that land together among the players.

Seen together they fit better than one by one: where two arms lie between the same two seats, each
player has one of them.
"""

import math
from collections import deque
from collections.abc import Mapping, Sequence

import numpy as np

from engine.events import Evidence, Flip, Slap
from vision.frame import Image
from vision.matching import best_matching, chances
from vision.moves import Move
from vision.seats import Seats
from vision.stopwatch import Landing

_QUIET_S = 0.7  # after the latest hand: longer than the spread of people's reactions
_DOUBTFUL_QUIET_S = 1.5  # before a faint hand stands in for a player who may only be slow
_LONGEST_RACE_S = 3.0
_RACE_ODDS = 12.0  # a faint hand is this much likelier to be real when the others are racing
_LONE_WEIGHT = 0.65  # with no race: pushing or gathering cards reaches 0.6, and most slaps 0.8
_FINGERS_S, _FINGERS_RAD = 0.1, math.radians(140)
_FIRM_WEIGHT = 0.75  # such fingers fell short of this in simulation
_SURELY_DOWN = 0.85  # or the hand may be a neighbour's second, with this player's still to come
_SLAPS_ODDS = 4.0  # once a race is over, a player has more likely slapped than not
_TOGETHER_S = 0.015
_PLACING_S = 0.12  # a flipper's hand this near to its card's rest may only be placing it
_SECOND_HAND_FIT = 0.03  # an arm must fit a seat this badly to be a neighbour's second instead
# One arm cannot land twice this quickly, so two such landings are one whose time is in doubt.
_SAME_LANDING_S, _SAME_ARM_RAD = 0.3, math.radians(15)
_SAME_MOMENT_S, _WIDEST_ARM_RAD = 0.05, math.radians(45)  # a broad arm can make two blobs
# Arms this near each other can land as one. Nobody may lose for a hand that could be so hidden.
_HIDING_RAD, _HIDDEN_ERROR_S, _HIDDEN_CONFIDENCE = math.radians(30), 0.12, 0.3
_SPREADS_IN_ERROR = 2.8  # holds 95% of simulated landings
_SECONDED_WITHIN_S, _SECONDED_WITHIN_RAD = 0.12, math.radians(25)
_SECOND_OPINIONS, _SECONDED_WEIGHT = 24, 0.3


class SlapSorter:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._hands: list[Landing] = []
        self._opinions: deque[Move] = deque(maxlen=_SECOND_OPINIONS)
        self._flip: Flip | None = None
        self._reported_to = -math.inf

    @property
    def earliest(self) -> float:
        return min((hand.t for hand in self._hands), default=math.inf)

    def add(self, hand: Landing) -> None:
        if hand.t > self._reported_to:  # or it is a spare one of a race that has been called
            self._hands.append(hand)

    def second(self, opinion: Move) -> None:
        """A slap that the slower network saw. A lone hand is a foul, and needs both."""
        self._opinions.append(opinion)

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
        slaps, sureness = [], self._sureness(hands, owners)
        for player, hand in owners.items():
            echoes = [other for other in spare if _is_same_landing(hand, other)]
            slaps.append(
                _slap(hand, player, min(_in_a_race(hand.weight), sureness[player]), echoes)
            )
            if len(owners) == len(self._seats.players):
                self._seats.learn(player, hand)
        slaps += self._hidden(owners)
        for hand in spare:
            likeliest, chance = self._seats.likeliest(hand)
            is_echo = any(_is_same_landing(owned, hand) for owned in owners.values())
            is_real = hand.weight >= _LONE_WEIGHT and (is_race or self._is_seconded(hand))
            if likeliest and is_real and not is_echo:
                slaps.append(_slap(hand, likeliest, min(hand.weight, chance)))
        self._reported_to = max([self._reported_to, *(slap.t for slap in slaps)])
        return slaps

    def _is_seconded(self, hand: Move) -> bool:
        return any(
            abs(other.t - hand.t) < _SECONDED_WITHIN_S
            and other.angle_to(hand) < _SECONDED_WITHIN_RAD
            and other.weight >= _SECONDED_WEIGHT
            for other in self._opinions
        )

    def _is_in_doubt(self, clear: Sequence[Landing]) -> bool:
        owners = self._share_out(self._hands) if len(clear) >= 2 else {}
        return bool(self._hidden(owners)) or any(not hand.is_clear for hand in owners.values())

    def _hidden(self, owners: Mapping[str, Landing]) -> list[Slap]:
        """A very doubtful slap for each missing player whose arm may lie along a neighbour's."""
        slaps = []
        for player in self._seats.players:
            near = [h for h in owners.values() if self._seats.angle_to(player, h) < _HIDING_RAD]
            if near and player not in owners:
                slaps.append(Slap(near[0].t, player, _HIDDEN_ERROR_S, _HIDDEN_CONFIDENCE))
        return slaps

    def _is_complete(self, hands: Sequence[Landing]) -> bool:
        """Whether every player's hand is down, beyond a doubt that a later one could settle."""
        if len(hands) < len(self._seats.players):
            return False
        soft = (hand for hand in self._share_out(hands).values() if hand.weight < _FIRM_WEIGHT)
        if any(_may_be_fingers_of(other, hand) for hand in soft for other in hands):
            return False
        return bool(chances(self._gains(hands)).sum(axis=0).min(initial=1) >= _SURELY_DOWN)

    def _was_placing(self, hand: Move, is_alone: bool) -> bool:
        """In a race, only if that arm lands again: a missing hand would lose."""
        flip = self._flip
        if flip is None or abs(hand.t - flip.t) > _PLACING_S:
            return False
        later = (other for other in self._hands if other.t > hand.t + _PLACING_S)
        lands_again = any(hand.angle_to(other) < _SAME_ARM_RAD for other in later)
        is_flippers = flip.player in (self._seats.likeliest(hand)[0], None)
        return is_flippers and (is_alone or lands_again)

    def _share_out(self, hands: Sequence[Landing]) -> dict[str, Landing]:
        matching = best_matching(self._gains(hands))
        return {self._seats.players[seat]: hands[hand] for seat, hand in matching.items()}

    def _sureness(
        self, hands: Sequence[Landing], owners: Mapping[str, Landing]
    ) -> dict[str, float]:
        """That each player landed when their hand did. Hands that land together may be swapped."""
        shares = chances(_SLAPS_ODDS * self._gains(hands)).T
        times = np.array([hand.t for hand in hands])
        return {
            player: float(share[abs(times - owners[player].t) < _TOGETHER_S].sum())
            for player, share in zip(self._seats.players, shares, strict=True)
            if player in owners
        }

    def _gains(self, hands: Sequence[Landing]) -> Image:
        gains = np.zeros((len(hands), len(self._seats.players)))
        for row, hand in zip(gains, hands, strict=True):
            fits = np.array(list(self._seats.fits(hand).values()))
            # A faint hand counts only where it points at a seat.
            worst = _SECOND_HAND_FIT * (fits.max(initial=0) if hand.is_clear else 1)
            row[:] = min(hand.weight, 1) * fits / worst
        return gains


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


def _slap(hand: Landing, player: str, confidence: float, echoes: Sequence[Landing] = ()) -> Slap:
    times = [each.t for each in (hand, *echoes)]
    t = (min(times) + max(times)) / 2
    error = _SPREADS_IN_ERROR * hand.spread + max(times) - t
    direction = round(math.degrees(hand.direction)) % 360
    evidence = Evidence(direction, t, error, round(hand.row, 3), round(hand.covered, 2))
    return Slap(t, player, error, round(confidence, 2), evidence=evidence)
