"""The ledger numbers the calls of a game, and keeps what became of each.

A ruling is entered as it is made, and comes back marked with its call's number and evidence. The
log keeps those marks, so reading it again needs none of the rules. A log from before there were
marks is entered in just the same way, and gets them as it is read.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any, TypeVar

from engine.events import AnyVerdict, Logged, Ruled, SetPlayers, Slap, Unsure

RACE, FOUL, SUGGESTION, BUZZ, GUESS = "race", "foul", "suggestion", "buzz", "guess"
TABLE = "table"  # The players gave a pile or a point where the referee had called nothing.

# A verdict's call is sought this near to its time, since a ruling comes a little after the act.
VERDICT_SECONDS = 1.5

TIME = attrgetter("t")
E = TypeVar("E")


def in_time_order(events: Iterable[E]) -> tuple[E, ...]:
    return tuple(sorted(events, key=TIME))


@dataclass
class Call:
    """A call is what the referee first ruled on one matter, and how that stands now.

    `moment` is when the deciding thing happened, and `evidence` holds the observations round it,
    in time order. `follow_ups` holds the later verdicts and rulings on it.
    """

    number: int
    kind: str
    ruling: Any  # A race that got no ruling has None.
    moment: float
    evidence: tuple[Logged, ...]
    setup: Any  # This has the players of that moment.
    about: str | None = None  # A verdict names this. It is None where the referee ruled nothing.
    topic: str | None = None  # The report counts the call under this, if at all.
    is_by_the_table: bool = False  # The players made the call themselves.
    called: str | None = None  # This player lost or won by the ruling, or this team scored.
    stands: str | None = None  # This player or team has it now, after any correction.
    is_win: bool = False  # The player for whom it stands has won by it, and not lost.
    follow_ups: tuple[Logged, ...] = ()
    slap: int | None = None  # Races are also numbered among themselves, from 1.
    # Each of these slaps did not count, and has what showed that no gesture came before it.
    uncounted: Mapping[Slap, str] = field(default_factory=dict)
    seatings: tuple[SetPlayers, ...] = ()  # These changes of seats came before it.
    before_verdict: "Call | None" = None  # It stood like this before the verdict that is in force.

    @property
    def is_unsure(self) -> bool:
        return isinstance(self.ruling, Unsure)

    @property
    def is_overruled(self) -> bool:
        if self.called is None:
            return False
        return (self.stands, self.is_win) != (self.called, self.ruling.type == "wins")

    @property
    def is_answered(self) -> bool:
        """The referee left it to the table, which has decided against someone."""
        return self.called is None and self.stands is not None

    @property
    def verdict(self) -> Any:
        """This is the table's latest verdict on it, or None."""
        return next((e for e in reversed(self.follow_ups) if isinstance(e, AnyVerdict)), None)

    def seen(self, kind: type[E]) -> list[E]:
        return [event for event in self.evidence if isinstance(event, kind)]


class Ledger(ABC):
    """Each family of games says which call a ruling belongs to, and what a call rests on."""

    def __init__(self, setup: Any) -> None:
        self.calls: dict[int, Call] = {}
        self._setup = setup
        self._cause: Logged | None = None  # This is the latest event.
        self._judged: Call | None = None  # The rulings that follow that event are on this call.
        # A verdict on another call cancelled these. The key matches the ruling that restores one.
        self._displaced: list[tuple[Call, object]] = []
        # An undo cancelled a ruling of this type. Its call, if it had one, stood like this.
        self._undone: list[tuple[str, Call | None]] = []

    def take_event(self, event: Logged) -> None:
        self._cause, self._judged = event, None
        if isinstance(event, AnyVerdict) and (call := self._meant_by(event)):
            is_displaced = any(each is call for each, _ in self._displaced)
            if event.takes_back:
                call.before_verdict = None
            elif call.before_verdict is None and not is_displaced:
                call.before_verdict = copy(call)
            call.follow_ups += (event,)
            self._judged = call
        self._observe(event)

    def take_ruling(self, ruling: Ruled) -> Ruled:
        """Returns the ruling with its call's number, and with the evidence if it opens the call."""
        if ruling.redone:
            return self._take_redone(ruling)
        likeliest = self._answered_by(ruling)
        call = self.calls.get(ruling.call) if ruling.call else likeliest
        if getattr(ruling, "reason", None) == "undo":
            self._undone.append((getattr(ruling, "ruling", ""), copy(call)))
        if call:
            call.follow_ups += (ruling,)
            self._follow(call, ruling)
            return replace(ruling, call=call.number)
        if (call := self._open(ruling)) is None:
            return ruling
        evidence = tuple(each.t for each in call.evidence if each.type != "senses")
        marked = call.ruling = replace(ruling, call=call.number, evidence=evidence)
        return marked

    def so_far(self) -> tuple[Call, ...]:
        """Returns copies, which the game does not change as it goes on."""
        return tuple(map(copy, self.calls.values()))

    @abstractmethod
    def _observe(self, event: Logged) -> None:
        """Keeps an observation that may become evidence, or acts on a command."""

    @abstractmethod
    def _answered_by(self, ruling: Ruled) -> Call | None:
        """Returns the earlier call that this ruling is about, if there is one."""

    @abstractmethod
    def _follow(self, call: Call, ruling: Ruled) -> None:
        """Changes how the call stands."""

    @abstractmethod
    def _open(self, ruling: Ruled) -> Call | None:
        """Adds the call that this ruling makes, if it makes one."""

    def _add(self, kind: str, ruling: Ruled | None, moment: float, seen: Iterable[Logged]) -> Call:
        """Adds a call. A logged ruling keeps its number, so a log that has lost lines has gaps."""
        number = (ruling.call if ruling else None) or next(reversed(self.calls), 0) + 1
        self.calls[number] = Call(number, kind, ruling, moment, in_time_order(seen), self._setup)
        return self.calls[number]

    def _take_displaced(self, key: object) -> Call | None:
        """Returns the call that was last displaced under this key, and takes it off that list."""
        places = (n for n in reversed(range(len(self._displaced))) if self._displaced[n][1] == key)
        return next((self._displaced.pop(place)[0] for place in places), None)

    def _take_redone(self, redone: Ruled) -> Ruled:
        """Redo goes back the way that undo came, so its call is the latest that lost its like."""
        undone = self._undone
        places = (n for n in reversed(range(len(undone))) if undone[n][0] == redone.type)
        if (stood := next((undone.pop(place)[1] for place in places), None)) is None:
            return redone
        call = self.calls[stood.number]
        call.follow_ups += (redone,)
        self._follow(call, redone)
        call.stands, call.is_win = stood.stands, stood.is_win
        return replace(redone, call=call.number)

    def _meant_by(self, verdict: AnyVerdict) -> Call | None:
        """Finds its call. A verdict written by hand may give the ruling's time, not the act's."""

        def distance(call: Call) -> float:
            times = (call.moment, call.ruling.t) if call.ruling else (call.moment,)
            return float(min(abs(t - verdict.at) for t in times))

        def unlikeness(call: Call) -> tuple[bool, bool, float]:
            return round(distance(call), 3) > 0, call.about != verdict.about, distance(call)

        near = (call for call in self.calls.values() if distance(call) <= VERDICT_SECONDS)
        return min(near, key=unlikeness, default=None)
