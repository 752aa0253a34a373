"""Collects the hands of a race, decides when it is over, and reports each player's slap."""

import math
from collections import deque
from collections.abc import Mapping, Sequence

from engine.events import Flip, Slap
from vision.table.seats import Seats
from vision.table.slaps.hand_assignment import (
    SAME_ARM_RAD,
    is_same_arm,
    least_chance_of_a_hand,
    share_out,
    sureness,
)
from vision.table.slaps.landings import by_odds, hidden_hands, is_firm, slap_of, vouched_for
from vision.table.slaps.stopwatch import Landing
from vision.table.spotting.moves import Move

_QUIET_S = 0.7  # after the latest hand: longer than the spread of people's reactions
_DOUBTFUL_QUIET_S = 1.5  # before a faint hand stands in for a player who may only be slow
_LONGEST_RACE_S = 3.0
_DAZZLED_S = 1.0  # for a webcam to find its exposure again
_RACE_ODDS = 12.0  # a faint hand is this much likelier to be real when the others are racing
_LONE_WEIGHT = 0.65  # with no race: pushing or gathering cards reaches 0.6, and most slaps 0.8
_FINGERS_S, _FINGERS_RAD = 0.1, math.radians(140)
_FINGERS_WEIGHT = 0.75  # such fingers fell short of this in simulation
_ECHO_WEIGHT = 0.4  # the first landing of a repeated slap is often no clearer
_DROPS_WITHIN_S = 0.3  # most hands that stop to hover
_SURELY_DOWN = 0.85  # or the hand may be a neighbour's second, with this player's still to come
_PLACING_S = 0.12  # a flipper's hand this near to its card's rest may only be placing it
_SECONDED_WITHIN_S, _SECONDED_WITHIN_RAD = 0.12, math.radians(25)
_SECOND_OPINIONS, _SECONDED_WEIGHT, _SECONDED_AFTER_S = 24, 0.3, 0.2


class SlapSorter:
    """`slow_races` has the seconds allowed on each card whose gesture spreads the hands out."""

    def __init__(self, seats: Seats, slow_races: Mapping[str, float] | None = None) -> None:
        self._seats, self._slow_races = seats, slow_races or {}
        self._slow_until, self._awaits_everyone = -math.inf, False
        self._hands: list[Landing] = []
        self._opinions: deque[Move] = deque(maxlen=_SECOND_OPINIONS)
        self._flip: Flip | None = None
        self._reported: list[Landing] = []
        self.light_jumped_at = -math.inf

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

    def denies(self, flip: Move) -> bool:
        """Whether it came in a slow race, where a hand that comes alone can look like a flip."""
        last_hand = max((hand.t for hand in self._reported), default=-math.inf)
        is_on = self._awaits_everyone or flip.t < last_hand + _SECONDED_WITHIN_S
        return is_on and flip.t < self._slow_until

    def flipped(self, flip: Flip) -> None:
        self._flip, seconds = flip, self._slow_races.get(flip.card or "")
        self._awaits_everyone = seconds is not None and not flip.counted
        self._slow_until = flip.t + seconds if seconds and self._awaits_everyone else -math.inf

    def gathered(self) -> None:
        self._slow_until, self._awaits_everyone = -math.inf, False

    def due(self, settled: float) -> list[Slap]:
        """The slaps, once no hand that lands after `settled` could change whose they are."""
        if not self._hands:
            return []
        self._hands = [vouched_for(hand, self._hands) for hand in self._hands]
        clear = [hand for hand in self._hands if hand.is_clear]
        quiet = settled - max(hand.t for hand in clear or self._hands)
        has_lulled = quiet > _DOUBTFUL_QUIET_S or (
            quiet > _QUIET_S and not self._is_in_doubt(clear)
        )
        # Whoever slapped before their gesture slaps again, and alone.
        is_second_try = not self._awaits_everyone and self.earliest < self._slow_until
        is_over = (
            (has_lulled and not (self._awaits_everyone and settled < self._slow_until))
            or (is_second_try and quiet > _SECONDED_AFTER_S and any(map(is_firm, clear)))
            or settled - self.earliest > _LONGEST_RACE_S
            or self._is_complete(clear, settled)
        )
        if not is_over:
            return []
        hands = [hand for hand in self._hands if not self._was_placing(hand, len(clear) < 2)]
        clear, self._hands = [hand for hand in hands if hand.is_clear], []
        is_race = len(share_out(self._seats, clear)) >= 2
        owners = share_out(self._seats, hands) if is_race else {}
        spare = [hand for hand in hands if all(hand is not owned for owned in owners.values())]
        spare = [hand for hand in spare if hand.weight >= _ECHO_WEIGHT and not hand.leans]
        slaps, sure = [], sureness(self._seats, hands, owners)
        for player, hand in owners.items():
            echoes = (other for other in spare if min(owners.values(), key=other.angle_to) is hand)
            landings = [hand, *(each for each in echoes if _is_echo(each, hand, clear))]
            confidence = min(by_odds(hand.weight, _RACE_ODDS), sure[player])
            slaps.append(slap_of(player, confidence, landings))
            if len(owners) == len(self._seats.players):
                self._seats.learn(player, hand)
        is_dazzled = any(hand.t < self.light_jumped_at + _DAZZLED_S for hand in owners.values())
        slaps += hidden_hands(self._seats, owners, is_dazzled)
        for hand in spare:
            likeliest, chance = self._seats.likeliest(hand)
            is_echo = any(
                is_same_arm(owned, hand) or _may_be_fingers_of(owned, hand)
                for owned in owners.values()
            )
            is_real = hand.weight >= _LONE_WEIGHT and (is_race or self._is_seconded(hand))
            if likeliest and is_real and not is_echo:
                weight = by_odds(hand.weight, _RACE_ODDS) if is_second_try else hand.weight
                slaps.append(slap_of(likeliest, min(weight, chance), [hand]))
        self._reported = clear if is_second_try else list(owners.values())
        self._awaits_everyone &= not slaps
        return slaps

    def _is_spent(self, hand: Move) -> bool:
        """Whether it is one more sighting, or a spare hand, of a race that has been called."""
        return any(hand.t <= each.t or _is_same_landing(each, hand) for each in self._reported)

    def _is_seconded(self, hand: Move) -> bool:
        opinions = (each for each in self._opinions if each.weight >= _SECONDED_WEIGHT)
        return any(_is_same_landing(hand, opinion) for opinion in opinions)

    def _is_in_doubt(self, clear: Sequence[Landing]) -> bool:
        owners = share_out(self._seats, self._hands) if len(clear) >= 2 else {}
        return bool(hidden_hands(self._seats, owners)) or any(
            not hand.is_clear for hand in owners.values()
        )

    def _is_complete(self, hands: Sequence[Landing], settled: float) -> bool:
        """Whether every player's hand is down, beyond a doubt that a later one could settle."""
        if len(hands) < len(self._seats.players):
            return False
        owned = sorted(share_out(self._seats, hands).values(), key=lambda hand: hand.t)
        if any(not is_firm(hand) and settled < hand.t + _DROPS_WITHIN_S for hand in owned[:-1]):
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


def _may_be_fingers_of(hand: Move, other: Move) -> bool:
    """Fingers that reach over the pile can look like a hand from the far side."""
    return abs(hand.t - other.t) < _FINGERS_S and hand.angle_to(other) > _FINGERS_RAD


def _is_echo(other: Landing, hand: Landing, clear: Sequence[Landing]) -> bool:
    """Whether that is one more landing of this arm. A faint one has less benefit of the doubt."""
    is_fingers = any(_may_be_fingers_of(each, other) for each in clear)
    is_likely = abs(other.t - hand.t) < _DROPS_WITHIN_S and not is_fingers
    return is_same_arm(hand, other) and (other.is_clear or is_likely)


def _is_same_landing(one: Move, other: Move) -> bool:
    """As two networks may see it."""
    return abs(one.t - other.t) < _SECONDED_WITHIN_S and one.angle_to(other) < _SECONDED_WITHIN_RAD
