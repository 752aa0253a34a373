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
    likely_hands,
    owners_slaps,
    slap_of,
)
from vision.table.slaps.stopwatch import Landing
from vision.table.spotting.moves import Move
from vision.table.spotting.seats import Seats

_SECOND_OPINIONS = 24


class SlapSorter:
    """It reports a race as soon as every player seems to have a hand down.

    One may only be hovering, so the whole race is reported afresh for each hand that lands soon
    after. `slow_races` has the seconds allowed on each card whose gesture spreads the hands out.
    """

    def __init__(self, seats: Seats, slow_races: Mapping[str, float] | None = None) -> None:
        self._seats, self._slow_races = seats, slow_races or {}
        self._slow_until, self._awaits_everyone = -math.inf, False
        self._hands: list[Landing] = []
        self._opinions: deque[Move] = deque(maxlen=_SECOND_OPINIONS)
        self._flip: Flip | None = None
        self._reported: list[Landing] = []
        # These are worked out when they are needed, and kept until another hand lands.
        self._is_complete: bool | None = None
        self._is_in_doubt: bool | None = None
        self._open_race: list[Landing] = []
        self._open_until, self._has_news = -math.inf, False
        self.light_jumped_at = -math.inf

    @property
    def earliest(self) -> float:
        return min((hand.t for hand in self._hands), default=math.inf)

    def add(self, hand: Landing) -> None:
        if self._open_race and hand.t < self._open_until:
            is_new = not any(_is_seen_again(hand, each) for each in self._open_race)
            self._has_news |= is_new and hand.weight >= tuned.ECHO_WEIGHT and not hand.leans
            self._open_race = _with_one_more(self._open_race, hand)
        elif not self._was_reported(hand):
            self._hands = _with_one_more(self._hands, hand)
            self._is_complete = self._is_in_doubt = None

    def knows(self, move: Move) -> bool:
        """Returns whether a landing that is as good as this one has been added."""
        return self._was_reported(move) or any(
            _is_same_landing(hand, move) and hand.weight >= min(move.weight, tuned.LONE_WEIGHT)
            for hand in (*self._hands, *self._open_race)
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
        if self._awaits_everyone and flip.t < self._slow_until:
            return  # It was flipped by momentum, and the race goes on.
        self._awaits_everyone = seconds is not None and not flip.counted
        self._slow_until = flip.t + seconds if seconds and self._awaits_everyone else -math.inf

    def gathered(self) -> None:
        self._slow_until, self._awaits_everyone = -math.inf, False

    def due(self, settled: float) -> list[Slap]:
        """Returns a race that is over or has changed. No hand before `settled` is still to come."""
        slaps = self._report(self._open_race) if self._has_news else self._new_race(settled)
        self._has_news = False
        if self._open_race and settled > self._open_until:
            self._close_race()
        return slaps

    def _new_race(self, settled: float) -> list[Slap]:
        if not self._hands:
            return []
        if self._is_complete is None:
            self._is_complete = self._is_everyone_down()
        if not (self._is_complete or self._is_over(settled)):
            return []
        hands, self._hands = self._hands, []
        if self._is_complete:
            self._close_race()
            self._open_race = hands
            self._open_until = max(hand.t for hand in hands) + tuned.LANDS_WITHIN_S
        return self._report(hands)

    def _is_second_try(self, hands: Sequence[Landing]) -> bool:
        """Whoever slapped before their gesture slaps again, and alone."""
        return not self._awaits_everyone and min(hand.t for hand in hands) < self._slow_until

    def _is_over(self, settled: float) -> bool:
        clear = [hand for hand in self._hands if hand.is_clear]
        quiet = settled - max(hand.t for hand in clear or self._hands)
        if quiet > tuned.QUIET_S and self._is_in_doubt is None:
            self._is_in_doubt = self._has_doubtful_hand(clear)
        is_quiet = quiet > (tuned.DOUBTFUL_QUIET_S if self._is_in_doubt else tuned.QUIET_S)
        is_firm_retry = self._is_second_try(self._hands) and any(map(is_firm, clear))
        return (
            (is_quiet and not (self._awaits_everyone and settled < self._slow_until))
            or (is_firm_retry and quiet > tuned.SECOND_TRY_QUIET_S)
            or settled - self.earliest > tuned.LONGEST_RACE_S
        )

    def _report(self, landed: Sequence[Landing]) -> list[Slap]:
        hands = [hand for hand in landed if not self._was_placing(hand, landed)]
        clear = [hand for hand in hands if hand.is_clear]
        # On a special card, one clear hand is enough to make a faint one likely.
        is_race = len(assign_hands(self._seats, clear)) >= (1 if self._awaits_everyone else 2)
        owners = assign_hands(self._seats, hands) if is_race else {}
        spare = [hand for hand in hands if all(hand is not owned for owned in owners.values())]
        spare = [hand for hand in spare if hand.weight >= tuned.ECHO_WEIGHT and not hand.leans]
        slaps, spare = owners_slaps(self._seats, hands, owners, spare)
        dazzled_until = self.light_jumped_at + tuned.DAZZLED_S
        is_dazzled = any(hand.t < dazzled_until for hand in owners.values())
        slaps += hidden_hands(self._seats, owners, is_dazzled)
        is_second_try = self._is_second_try(landed)
        slaps += self._spare_slaps(spare, owners, is_race, is_second_try)
        self._reported = clear if is_second_try else list(owners.values())
        self._awaits_everyone &= not slaps
        if landed is not self._open_race:
            self._learn(owners)
        return slaps

    def _close_race(self) -> None:
        self._learn(assign_hands(self._seats, self._open_race))
        self._open_race = []

    def _learn(self, owners: Mapping[str, Landing]) -> None:
        if len(owners) == len(self._seats.players):
            for player, hand in owners.items():
                self._seats.learn(player, hand)

    def _spare_slaps(
        self,
        spare: list[Landing],
        owners: Mapping[str, Landing],
        is_race: bool,
        is_second_try: bool,
    ) -> Iterator[Slap]:
        """Yield a slap for each lone or extra hand that is real, and no part of an owned one."""
        for hand in spare:
            likeliest, chance = self._seats.likeliest(hand)
            # A player whose second try were taken for a part of another hand would lose.
            first = owners.get(likeliest or "", hand)
            is_retry = first.t + tuned.AGAIN_WITHIN_S < hand.t < self._slow_until
            is_echo = not is_retry and any(
                is_same_arm(each, hand) or may_be_fingers_of(each, hand) for each in owners.values()
            )
            is_confirmed = is_race or self._has_second_opinion(hand)
            if likeliest and hand.weight >= tuned.LONE_WEIGHT and is_confirmed and not is_echo:
                in_a_race = by_odds(hand.weight, tuned.RACE_ODDS)
                weight = in_a_race if is_second_try or is_retry else hand.weight
                yield slap_of(likeliest, min(weight, chance), [hand])

    def _was_reported(self, hand: Move) -> bool:
        """Returns whether it is one more sighting, or a spare hand, of a reported race."""
        return any(hand.t <= each.t or _is_same_landing(each, hand) for each in self._reported)

    def _has_second_opinion(self, hand: Move) -> bool:
        opinions = (each for each in self._opinions if each.weight >= tuned.OPINION_WEIGHT)
        return any(_is_same_landing(hand, opinion) for opinion in opinions)

    def _has_doubtful_hand(self, clear: Sequence[Landing]) -> bool:
        owners = assign_hands(self._seats, self._hands) if len(clear) >= 2 else {}
        has_faint_hand = any(not hand.is_clear for hand in owners.values())
        return has_faint_hand or bool(hidden_hands(self._seats, owners))

    def _is_everyone_down(self) -> bool:
        """Returns whether every player has a hand that is likely to be real, and to be theirs."""
        hands = likely_hands(self._hands)
        if len(hands) < len(self._seats.players) or sum(h.is_clear for h in self._hands) < 2:
            return False
        return least_chance_of_a_hand(self._seats, hands) >= tuned.SURELY_DOWN_CHANCE

    def _was_placing(self, hand: Move, hands: Sequence[Landing]) -> bool:
        """A flipper's hand may only be placing the card. In a race, its arm must land again.

        Otherwise that player would have no hand in the race, and would lose.
        """
        flip = self._flip
        if flip is None or abs(hand.t - flip.t) > tuned.PLACING_S:
            return False
        is_alone = sum(each.is_clear for each in hands) < 2
        later = (other for other in hands if other.t > hand.t + tuned.PLACING_S)
        lands_again = any(hand.angle_to(other) < tuned.SAME_ARM_RAD for other in later)
        is_flippers = flip.player == self._seats.likeliest(hand)[0]
        return (is_flippers and lands_again) or (is_alone and (is_flippers or flip.player is None))


def _with_one_more(hands: Sequence[Landing], hand: Landing) -> list[Landing]:
    together = [*hands, hand]
    return [confirmed_by_twin(each, together) for each in together]


def _is_seen_again(hand: Move, earlier: Move) -> bool:
    is_together = abs(hand.t - earlier.t) < tuned.SAME_MOMENT_S
    return earlier.is_clear and is_together and hand.angle_to(earlier) < tuned.ECHO_RAD


def _is_same_landing(one: Move, other: Move) -> bool:
    """Returns whether these are one landing, as the two networks may see it."""
    is_together = abs(one.t - other.t) < tuned.SAME_LANDING_S
    return is_together and one.angle_to(other) < tuned.SAME_LANDING_RAD
