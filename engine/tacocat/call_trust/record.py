"""The record holds whom each call named and what the table made of it, and so what is trusted."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from engine.tacocat.thresholds import OVERRULED_CALLS, RIGHT_CALLS_TO_RECOVER, WEIGHED_CALLS

FIRM, WITHHELD, WEAK = "firm", "withheld", "weak"


@dataclass(frozen=True)
class Outcome:
    """This player takes the pile, or `wins` the game."""

    player: str
    wins: bool = False


@dataclass(frozen=True)
class NotedCall:
    """The referee `said` this on an `incident` that is `about` a race or a foul of this name.

    It was FIRM, or WITHHELD for want of trust, or WEAK and so a suggestion in any case. `troubles`
    are the causes that would explain it if it were wrong. `stands` is how the table left it.
    """

    incident: Hashable
    about: str
    said: Outcome
    firmness: str
    troubles: tuple[str, ...] = ()
    stands: Outcome | None = None

    @property
    def is_right(self) -> bool:
        return self.stands == self.said


def distrusted(calls: Iterable[NotedCall]) -> dict[str, tuple[NotedCall, ...]]:
    """Returns each kind of call that has lost the table's trust, with the calls that lost it."""
    latest: dict[str, list[NotedCall]] = {}
    lost: dict[str, tuple[NotedCall, ...]] = {}
    right_in_a_row: dict[str, int] = {}
    for call in calls:
        kind = call.about
        if kind in lost:
            if call.is_right:
                right_in_a_row[kind] += 1
            elif call.firmness != WEAK:  # Nobody expects the table to follow every hunch.
                right_in_a_row[kind] = 0
            if right_in_a_row[kind] == RIGHT_CALLS_TO_RECOVER:
                del lost[kind]
        elif call.firmness == FIRM:
            latest[kind] = [*latest.get(kind, ()), call][-WEIGHED_CALLS:]
            wrong = tuple(each for each in latest[kind] if not each.is_right)
            if len(wrong) == OVERRULED_CALLS:
                lost[kind], latest[kind], right_in_a_row[kind] = wrong, [], 0
    return lost
