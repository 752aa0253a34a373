"""This module collects the hands of a race, decides when it is over, and reports the slaps."""

import math
from collections import deque
from collections.abc import Iterator, Mapping, Sequence

from engine.events import Flip, Slap
from vision.table.slaps import thresholds as tuned
from vision.table.slaps.hand_assignment import (
    assign_hands,
    is_same_arm,
    least_chance_of_a_hand,
    may_be_fingers_of,
)
from vision.table.slaps.landings import (
    by_odds,
    confirmed_by_twin,
    hidden_hands,
    is_firm,
    owners_slaps,
    slap_of,
)
from vision.table.slaps.stopwatch import Landing
from vision.table.spotting.moves import Move
from vision.table.spotting.seats import Seats

_SECOND_OPINIONS = 24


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
        if not self._was_reported(hand):
            self._hands.append(hand)

    def knows(self, move: Move) -> bool:
        """Returns whether a landing that is as good as this one has been added."""
        return self._was_reported(move) or any(
            _is_same_landing(hand, move) and hand.weight >= min(move.weight, tuned.LONE_WEIGHT)
            for hand in self._hands
        )

    def add_second_opinion(self, opinion: Move) -> None:
        """Note a slap that the slower network saw. A lone hand is a foul, and needs one."""
        self._opinions.append(opinion)

    def rules_out(self, flip: Move) -> bool:
        """Returns whether the flip came in a slow race, where a lone hand can look like one."""
        last_hand = max((hand.t for hand in self._reported), default=-math.inf)
        is_on = self._awaits_everyone or flip.t < last_hand + tuned.SAME_LANDING_S
        return is_on and flip.t < self._slow_until

    def flipped(self, flip: Flip) -> None:
        self._flip, seconds = flip, self._slow_races.get(flip.card or "")
        self._awaits_everyone = seconds is not None and not flip.counted
        self._slow_until = flip.t + seconds if seconds and self._awaits_everyone else -math.inf

    def gathered(self) -> None:
        self._slow_until, self._awaits_everyone = -math.inf, False

    def due(self, settled: float) -> list[Slap]:
        """Returns the slaps, once no hand that lands after `settled` can change whose they are."""
        self._hands = [confirmed_by_twin(hand, self._hands) for hand in self._hands]
        return self._report() if self._hands and self._is_over(settled) else []

    @property
    def _is_second_try(self) -> bool:
        """Whoever slapped before their gesture slaps again, and alone."""
        return not self._awaits_everyone and self.earliest < self._slow_until

    def _is_over(self, settled: float) -> bool:
        clear = [hand for hand in self._hands if hand.is_clear]
        quiet = settled - max(hand.t for hand in clear or self._hands)
        is_long_quiet = quiet > tuned.DOUBTFUL_QUIET_S
        is_quiet = is_long_quiet or (quiet > tuned.QUIET_S and not self._is_in_doubt(clear))
        is_firm_retry = self._is_second_try and any(map(is_firm, clear))
        return (
            (is_quiet and not (self._awaits_everyone and settled < self._slow_until))
            or (is_firm_retry and quiet > tuned.SECOND_TRY_QUIET_S)
            or settled - self.earliest > tuned.LONGEST_RACE_S
            or self._is_complete(clear, settled)
        )

    def _report(self) -> list[Slap]:
        is_alone = sum(hand.is_clear for hand in self._hands) < 2
        hands = [hand for hand in self._hands if not self._was_placing(hand, is_alone)]
        clear = [hand for hand in hands if hand.is_clear]
        is_race = len(assign_hands(self._seats, clear)) >= 2
        owners = assign_hands(self._seats, hands) if is_race else {}
        spare = [hand for hand in hands if all(hand is not owned for owned in owners.values())]
        spare = [hand for hand in spare if hand.weight >= tuned.ECHO_WEIGHT and not hand.leans]
        slaps = owners_slaps(self._seats, hands, owners, spare)
        if len(owners) == len(self._seats.players):
            for player, hand in owners.items():
                self._seats.learn(player, hand)
        dazzled_until = self.light_jumped_at + tuned.DAZZLED_S
        is_dazzled = any(hand.t < dazzled_until for hand in owners.values())
        slaps += hidden_hands(self._seats, owners, is_dazzled)
        slaps += self._spare_slaps(spare, list(owners.values()), is_race)
        self._reported = clear if self._is_second_try else list(owners.values())
        self._hands = []
        self._awaits_everyone &= not slaps
        return slaps

    def _spare_slaps(
        self, spare: list[Landing], owned: list[Landing], is_race: bool
    ) -> Iterator[Slap]:
        """Yield a slap for each lone or extra hand that is real, and no part of an owned one."""
        for hand in spare:
            likeliest, chance = self._seats.likeliest(hand)
            is_echo = any(is_same_arm(o, hand) or may_be_fingers_of(o, hand) for o in owned)
            is_confirmed = is_race or self._has_second_opinion(hand)
            if likeliest and hand.weight >= tuned.LONE_WEIGHT and is_confirmed and not is_echo:
                in_a_race = by_odds(hand.weight, tuned.RACE_ODDS)
                weight = in_a_race if self._is_second_try else hand.weight
                yield slap_of(likeliest, min(weight, chance), [hand])

    def _was_reported(self, hand: Move) -> bool:
        """Returns whether it is one more sighting, or a spare hand, of a reported race."""
        return any(hand.t <= each.t or _is_same_landing(each, hand) for each in self._reported)

    def _has_second_opinion(self, hand: Move) -> bool:
        opinions = (each for each in self._opinions if each.weight >= tuned.OPINION_WEIGHT)
        return any(_is_same_landing(hand, opinion) for opinion in opinions)

    def _is_in_doubt(self, clear: Sequence[Landing]) -> bool:
        owners = assign_hands(self._seats, self._hands) if len(clear) >= 2 else {}
        has_faint_hand = any(not hand.is_clear for hand in owners.values())
        return has_faint_hand or bool(hidden_hands(self._seats, owners))

    def _is_complete(self, hands: Sequence[Landing], settled: float) -> bool:
        """Returns whether every hand is down, beyond a doubt that a later one could settle."""
        if len(hands) < len(self._seats.players):
            return False
        owned = sorted(assign_hands(self._seats, hands).values(), key=lambda hand: hand.t)
        if any(settled < hand.t + tuned.DROPS_WITHIN_S for hand in owned[:-1] if not is_firm(hand)):
            return False
        faint = (hand for hand in owned if hand.weight < tuned.FINGERS_WEIGHT)
        if any(may_be_fingers_of(other, hand) for hand in faint for other in hands):
            return False
        return least_chance_of_a_hand(self._seats, hands) >= tuned.SURELY_DOWN_CHANCE

    def _was_placing(self, hand: Move, is_alone: bool) -> bool:
        """A flipper's hand may only be placing the card. In a race, its arm must land again.

        Otherwise that player would have no hand in the race, and would lose.
        """
        flip = self._flip
        if flip is None or abs(hand.t - flip.t) > tuned.PLACING_S:
            return False
        later = (other for other in self._hands if other.t > hand.t + tuned.PLACING_S)
        lands_again = any(hand.angle_to(other) < tuned.SAME_ARM_RAD for other in later)
        is_flippers = flip.player in (self._seats.likeliest(hand)[0], None)
        return is_flippers and (is_alone or lands_again)


def _is_same_landing(one: Move, other: Move) -> bool:
    """Returns whether these are one landing, as the two networks may see it."""
    is_together = abs(one.t - other.t) < tuned.SAME_LANDING_S
    return is_together and one.angle_to(other) < tuned.SAME_LANDING_RAD
