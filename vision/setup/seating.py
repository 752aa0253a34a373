"""This module gives the flips of a practice round to the players, and says when it cannot.

A seat is known only by its place in the count, so one flip too few or too many would shift all the
later ones. But if each player has a place of their own, and those go once round the table, nothing
has shifted. Until that holds, a seat that may have shifted stays unplaced.

A way is a direction from the pile, in radians.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations, pairwise
from statistics import median

from vision.setup import thresholds as tuned

Ways = Sequence[float | None]


class Trouble(StrEnum):
    NO_ARM = "no_arm"  # The card was seen, but not where it came from.
    SAME_PLACE = "same_place"  # The flip came from the place of the player before.
    WIDE_GAP = "wide_gap"  # Somebody may have been missed between two seats.
    TOO_FEW = "too_few"  # The flips came from fewer places than there are players.
    OUT_OF_ORDER = "out_of_order"
    TOO_MANY = "too_many"
    UNEVEN = "uneven"  # The count is full, but the gaps suggest that it is out by one.
    TOO_NEAR = "too_near"

    @property
    def lasts(self) -> bool:
        """The others are only about the latest flip."""
        return self not in (Trouble.NO_ARM, Trouble.SAME_PLACE)


@dataclass(frozen=True)
class SeatingDoubt:
    """`seats` are those that the trouble is about, counted from 0."""

    trouble: Trouble
    seats: tuple[int, ...] = ()


class Seating:
    """`turn` is the seat that is to flip. It is None once the round is over, well or badly."""

    def __init__(self, players: int) -> None:
        self._ways: list[float | None] = [None] * players
        self._skipped: set[int] = set()
        self._asked: list[int] = []
        self._is_checking = False
        self._trusted = players  # The seats from this one on may have shifted.
        self.turn: int | None = 0
        self._doubt: SeatingDoubt | None = None

    @property
    def ways(self) -> list[float | None]:
        """Returns None for each seat that is unplaced."""
        # A card with no arm may have been no flip at all, until that player's next one fits.
        waiting = (s for s, way in enumerate(self._ways) if way is None and s not in self._skipped)
        trusted = min(self._trusted, *self._gap()[1:], *waiting, len(self._ways))
        return [way if seat < trusted else None for seat, way in enumerate(self._ways)]

    @property
    def doubt(self) -> SeatingDoubt | None:
        gap = self._gap()
        return self._doubt or (SeatingDoubt(Trouble.WIDE_GAP, gap) if gap else None)

    @property
    def can_go_back(self) -> bool:
        return bool(self._asked)

    def flip(self, way: float | None) -> None:
        """A flip with no arm still takes its turn. That player is asked again at the end."""
        if (turn := self.turn) is None:
            return
        if self._is_checking:
            if way is not None:
                self._check(way)
            return
        if way is None:
            self._pass_on(turn, SeatingDoubt(Trouble.NO_ARM, (turn,)))
            return
        owner = self._owner_of(way)
        if owner is not None:
            self._repeat(owner, turn)
            return
        self._ways[turn] = way
        if _goes_round(self._ways):
            self._pass_on(turn, None)
        else:
            self._end(SeatingDoubt(Trouble.OUT_OF_ORDER), trusted=0)

    def skip(self) -> None:
        if self._is_checking:
            self.turn = None
        elif (turn := self.turn) is not None:
            self._skipped.add(turn)
            self._pass_on(turn, None)

    def go_back(self) -> None:
        """The player before is to flip again."""
        if self._asked and self.turn is not None:
            self.turn, self._doubt = self._asked.pop(), None
            self._ways[self.turn], self._is_checking, self._trusted = None, False, len(self._ways)
            self._skipped.discard(self.turn)

    def _owner_of(self, way: float) -> int | None:
        nearest = min(((_apart(way, own), seat) for seat, own in _known(self._ways)), default=None)
        return nearest[1] if nearest and nearest[0] < tuned.SAME_PLACE_RAD else None

    def _repeat(self, owner: int, turn: int) -> None:
        """The player before may flip a second card. Anything more shows that the count is out."""
        again = SeatingDoubt(Trouble.SAME_PLACE, (owner, turn))
        if self._asked[-1:] == [owner] and self._doubt != again:
            self._doubt = again
            return
        gap = self._gap()
        self._end(SeatingDoubt(Trouble.TOO_FEW), trusted=gap[1] if gap else 0)

    def _pass_on(self, turn: int, doubt: SeatingDoubt | None) -> None:
        count = len(self._ways)
        later = ((turn + step) % count for step in range(1, count + 1))
        waiting = (s for s in later if self._ways[s] is None and s not in self._skipped)
        self._asked.append(turn)
        self.turn, self._doubt = next(waiting, None), doubt
        if self.turn is None and (odd := self._first_odd_seat()) is not None:
            self.turn, self._doubt = count - 1, SeatingDoubt(Trouble.UNEVEN, (count - 1,))
            self._is_checking, self._trusted = True, odd

    def _check(self, way: float) -> None:
        """The last player flips again, or the table goes on to the first. Both close the round."""
        apart, seat = min((_apart(way, own), seat) for seat, own in _known(self._ways))
        if apart > tuned.FLIPS_AGAIN_RAD:
            self._end(SeatingDoubt(Trouble.TOO_MANY), trusted=1)
        elif seat in (0, len(self._ways) - 1):
            self._end(None, trusted=len(self._ways))
        else:
            self._end(SeatingDoubt(Trouble.TOO_FEW), trusted=1)

    def _end(self, doubt: SeatingDoubt | None, trusted: int) -> None:
        """It does not start again by itself: whoever flipped next would pass for the first."""
        self.turn, self._doubt, self._trusted = None, doubt, trusted

    def _gap(self) -> tuple[int, ...]:
        """While the count is short, returns the first two seats that have room between them."""
        gaps = _gaps(self._ways)[:-1] if None in self._ways else []
        room = tuned.ROOM_FOR_ANOTHER * _usual_gap(self._ways)
        return next(((seat, later) for seat, later, gap in gaps if gap > room), ())

    def _first_odd_seat(self) -> int | None:
        """Returns the first seat that may have shifted, if a full count does not close the round.

        One player's two hands can pass for two players, and then the last has not flipped yet.
        After a missed flip, the first player's next card can pass for the last one's.
        """
        if None in self._ways:
            return None
        (*gaps, (_, _, closing)), usual = _gaps(self._ways), _usual_gap(self._ways)
        _, after_narrowest, narrowest = min(gaps, key=lambda each: each[2])
        if closing > tuned.ROOM_AT_THE_END * usual or narrowest < tuned.TWO_HANDS * usual:
            return after_narrowest
        if closing < tuned.NO_ROOM_AT_THE_END * usual:
            return max(gaps, key=lambda each: each[2])[1]
        return None


def seats_of(arms: Ways) -> list[float | None]:
    """Returns where the players sit whose flipping arms came from these ways.

    An arm comes from one side of its player. Close neighbours sit more evenly than their arms show.
    """
    seats = list(arms)
    for seat, arm in _known(arms):
        beside = (arms[seat - 1], arms[(seat + 1) % len(arms)])
        offsets = [math.remainder(way - arm, math.tau) for _, way in _known(beside)]
        is_between = len(offsets) == 2 and offsets[0] * offsets[1] < 0
        is_crowded = is_between and max(map(abs, offsets)) < tuned.CLOSE_NEIGHBOUR_RAD
        shift = tuned.EVENING_SHARE * sum(offsets) / 2 if is_crowded else 0.0
        most = tuned.MOST_EVENING_RAD
        seats[seat] = arm + tuned.ARM_TO_SEAT_RAD + min(max(shift, -most), most)
    return seats


def doubt_about(ways: Ways) -> SeatingDoubt | None:
    """Returns what is odd about seats however they were placed, as by dragging."""
    for (one, way), (other, other_way) in combinations(_known(ways), 2):
        if _apart(way, other_way) < tuned.NEAREST_MARKS_RAD:
            return SeatingDoubt(Trouble.TOO_NEAR, (one, other))
    return None if _goes_round(ways) else SeatingDoubt(Trouble.OUT_OF_ORDER)


def _known(ways: Ways) -> list[tuple[int, float]]:
    return [(seat, way) for seat, way in enumerate(ways) if way is not None]


def _apart(way: float, other: float) -> float:
    return abs(math.remainder(way - other, math.tau))


def _turns(ways: Ways, sense: int) -> list[float]:
    """Returns the angle from each known seat to the next, and last that back to the first."""
    known = [way for _, way in _known(ways)]
    return [(sense * (later - way)) % math.tau for way, later in pairwise([*known, *known[:1]])]


def _goes_round(ways: Ways) -> bool:
    """Play may go either way, and a camera may mirror it."""
    return any(sum(_turns(ways, sense)) < 1.5 * math.tau for sense in (1, -1))


def _usual_gap(ways: Ways) -> float:
    """Players may sit along a part of the table only."""
    gaps, even = [gap for *_, gap in _gaps(ways)[:-1]], math.tau / len(ways)
    return min(even, median(gaps)) if len(gaps) > 2 else even


def _gaps(ways: Ways) -> list[tuple[int, int, float]]:
    """Returns each known seat, the next, and their angle divided by the turns between them."""
    seats = [seat for seat, _ in _known(ways)]
    turns = min((_turns(ways, sense) for sense in (1, -1)), key=lambda each: sum(each[:-1]))
    return [
        (seat, later, turn / ((later - seat) % len(ways) or len(ways)))
        for (seat, later), turn in zip(pairwise([*seats, *seats[:1]]), turns, strict=True)
    ]
