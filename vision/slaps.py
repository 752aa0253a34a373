"""Collects the hands of a race, decides when it is over, and reports each player's slap."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.events import Evidence, Flip, Slap
from vision.moves import Move
from vision.seats import Seats
from vision.share_out import SAME_ARM_RAD, is_same_arm, least_chance_of_a_hand, share_out, sureness
from vision.stopwatch import Landing

_QUIET_S = 0.7  # after the latest hand: longer than the spread of people's reactions
_DOUBTFUL_QUIET_S = 1.5  # before a faint hand stands in for a player who may only be slow
_LONGEST_RACE_S = 3.0
_RACE_ODDS = 12.0  # a faint hand is this much likelier to be real when the others are racing
_LONE_WEIGHT = 0.65  # with no race: pushing or gathering cards reaches 0.6, and most slaps 0.8
_FINGERS_S, _FINGERS_RAD = 0.1, math.radians(140)
_FINGERS_WEIGHT = 0.75  # such fingers fell short of this in simulation
# A hand that stops to hover seldom looks as firm as this, and most drop within so long.
_FIRM_WEIGHT, _FIRM_SPREAD_S, _DROPS_WITHIN_S = 0.85, 0.016, 0.3
_SURELY_DOWN = 0.85  # or the hand may be a neighbour's second, with this player's still to come
_PLACING_S = 0.12  # a flipper's hand this near to its card's rest may only be placing it
# Arms this near each other can land as one. Nobody may lose for a hand that could be so hidden.
_HIDING_RAD, _HIDDEN_ERROR_S, _HIDDEN_CONFIDENCE = math.radians(38), 0.12, 0.3
_SPREADS_IN_ERROR = 2.8  # holds 95% of simulated landings
_SECONDED_WITHIN_S, _SECONDED_WITHIN_RAD = 0.12, math.radians(25)
_SECOND_OPINIONS, _SECONDED_WEIGHT = 24, 0.3


class SlapSorter:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._hands: list[Landing] = []
        self._opinions: deque[Move] = deque(maxlen=_SECOND_OPINIONS)
        self._flip: Flip | None = None
        self._reported: list[Landing] = []

    @property
    def earliest(self) -> float:
        return min((hand.t for hand in self._hands), default=math.inf)

    def add(self, hand: Landing) -> None:
        if not self._is_spent(hand):
            self._hands.append(hand)

    def knows(self, move: Move) -> bool:
        """Whether a landing that is as good as this one has been added."""
        return self._is_spent(move) or any(
            _is_same_landing(hand, move) and hand.weight >= min(move.weight, _LONE_WEIGHT)
            for hand in self._hands
        )

    def second(self, opinion: Move) -> None:
        """A slap that the slower network saw. A lone hand is a foul, and needs one."""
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
            or self._is_complete(clear, settled)
        )
        if not is_over:
            return []
        hands = [hand for hand in self._hands if not self._was_placing(hand, len(clear) < 2)]
        clear, self._hands = [hand for hand in hands if hand.is_clear], []
        is_race = len(share_out(self._seats, clear)) >= 2
        owners = share_out(self._seats, hands) if is_race else {}
        spare = [hand for hand in clear if all(hand is not owned for owned in owners.values())]
        slaps, sure = [], sureness(self._seats, hands, owners)
        for player, hand in owners.items():
            echoes = (other for other in spare if min(owners.values(), key=other.angle_to) is hand)
            first = _first_landing([hand, *(each for each in echoes if is_same_arm(hand, each))])
            slaps.append(_slap(first, player, min(_in_a_race(hand.weight), sure[player])))
            if len(owners) == len(self._seats.players):
                self._seats.learn(player, hand)
        slaps += self._hidden(owners)
        for hand in spare:
            likeliest, chance = self._seats.likeliest(hand)
            is_echo = any(
                is_same_arm(owned, hand) or _may_be_fingers_of(owned, hand)
                for owned in owners.values()
            )
            is_real = hand.weight >= _LONE_WEIGHT and (is_race or self._is_seconded(hand))
            if likeliest and is_real and not is_echo:
                slaps.append(_slap(hand, likeliest, min(hand.weight, chance)))
        self._reported = list(owners.values())
        return slaps

    def _is_spent(self, hand: Move) -> bool:
        """Whether it is one more sighting, or a spare hand, of a race that has been called."""
        return any(hand.t <= each.t or _is_same_landing(each, hand) for each in self._reported)

    def _is_seconded(self, hand: Move) -> bool:
        opinions = (each for each in self._opinions if each.weight >= _SECONDED_WEIGHT)
        return any(_is_same_landing(hand, opinion) for opinion in opinions)

    def _is_in_doubt(self, clear: Sequence[Landing]) -> bool:
        owners = share_out(self._seats, self._hands) if len(clear) >= 2 else {}
        return bool(self._hidden(owners)) or any(not hand.is_clear for hand in owners.values())

    def _hidden(self, owners: Mapping[str, Landing]) -> list[Slap]:
        """A very doubtful slap for each missing player whose arm may lie along a neighbour's."""
        slaps = []
        for player in self._seats.players:
            near = [h for h in owners.values() if self._seats.angle_to(player, h) < _HIDING_RAD]
            if near and player not in owners:
                slaps.append(Slap(near[0].t, player, _HIDDEN_ERROR_S, _HIDDEN_CONFIDENCE))
        return slaps

    def _is_complete(self, hands: Sequence[Landing], settled: float) -> bool:
        """Whether every player's hand is down, beyond a doubt that a later one could settle."""
        if len(hands) < len(self._seats.players):
            return False
        owned = sorted(share_out(self._seats, hands).values(), key=lambda hand: hand.t)
        if any(not _is_firm(hand) and settled < hand.t + _DROPS_WITHIN_S for hand in owned[:-1]):
            return False
        faint = (hand for hand in owned if hand.weight < _FINGERS_WEIGHT)
        if any(_may_be_fingers_of(other, hand) for hand in faint for other in hands):
            return False
        return least_chance_of_a_hand(self._seats, hands) >= _SURELY_DOWN

    def _was_placing(self, hand: Move, is_alone: bool) -> bool:
        """In a race, only if that arm lands again: a missing hand would lose."""
        flip = self._flip
        if flip is None or abs(hand.t - flip.t) > _PLACING_S:
            return False
        later = (other for other in self._hands if other.t > hand.t + _PLACING_S)
        lands_again = any(hand.angle_to(other) < SAME_ARM_RAD for other in later)
        is_flippers = flip.player in (self._seats.likeliest(hand)[0], None)
        return is_flippers and (is_alone or lands_again)


def _in_a_race(weight: float) -> float:
    return _RACE_ODDS * weight / (_RACE_ODDS * weight + max(1 - weight, 0))


def _may_be_fingers_of(hand: Move, other: Move) -> bool:
    """Fingers that reach over the pile can look like a hand from the far side."""
    return abs(hand.t - other.t) < _FINGERS_S and hand.angle_to(other) > _FINGERS_RAD


def _is_same_landing(one: Move, other: Move) -> bool:
    """As two networks may see it."""
    return abs(one.t - other.t) < _SECONDED_WITHIN_S and one.angle_to(other) < _SECONDED_WITHIN_RAD


def _is_firm(hand: Landing) -> bool:
    return hand.weight >= _FIRM_WEIGHT and hand.spread < _FIRM_SPREAD_S


def _first_landing(landings: Sequence[Landing]) -> Landing:
    """Of one arm. A soft one may be a hand that only hovered, and then the time is in doubt."""
    in_order = sorted(landings, key=lambda hand: hand.t)
    first, sure = in_order[0], next(filter(_is_firm, in_order), in_order[-1])
    half_gap = (sure.t - first.t) / 2
    return replace(sure, t=sure.t - half_gap, spread=sure.spread + half_gap / 2)


def _slap(hand: Landing, player: str, confidence: float) -> Slap:
    error, direction = _SPREADS_IN_ERROR * hand.spread, round(math.degrees(hand.direction)) % 360
    evidence = Evidence(direction, hand.t, error, round(hand.row, 3), round(hand.covered, 2))
    return Slap(hand.t, player, error, round(confidence, 2), evidence=evidence)
