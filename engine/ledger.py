"""One call of either game."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from engine import events as tacocat
from engine.taboo import events as taboo
from engine.tacocat.state import RACE as ABOUT_A_RACE
from engine.tacocat.thresholds import VERDICT_SECONDS
from referee.games.tacocat.table import TacoCatTable

RACE, FOUL, SUGGESTION, BUZZ, GUESS = "race", "foul", "suggestion", "buzz", "guess"
TABLE = "table"  # the players gave a pile or a point where the referee had called nothing

RACE_REASONS = ("last_slap", "no_gesture")

Verdict = tacocat.Verdict | taboo.TabooVerdict
E = TypeVar("E")


@dataclass(frozen=True)
class Call:
    """What the referee first ruled, and how that stands now.

    `ruling` is on this `line` of the log, from 1. A race that got none has None, and the line of
    its last slap. `moment` is when the deciding thing happened, and `evidence` holds the
    observations round it, in time order. `sequel` holds the later lines that are about this call.

    `called` is the player who lost or won by the ruling, or in Taboo the team that scored.
    `stands` is the same now. Each is None for nobody, as with a suggestion or an `unsure`.

    While a verdict on it is in force, `as_played` is the call as it stood before.
    """

    number: int
    kind: str
    ruling: Any
    line: int
    moment: float
    evidence: tuple[Any, ...]
    called: str | None
    stands: str | None
    sequel: tuple[Any, ...] = ()
    slap: int | None = None  # a race's number among the races, from 1
    table: TacoCatTable | None = None  # Taco Cat's, with the players and seats of that moment
    as_played: "Call | None" = None

    @property
    def is_unsure(self) -> bool:
        return self.ruling is not None and self.ruling.type == "unsure"

    @property
    def is_overruled(self) -> bool:
        was_a_win = isinstance(self.ruling, tacocat.Wins)
        return self.called is not None and (self.stands, self.is_win) != (self.called, was_a_win)

    @property
    def is_win(self) -> bool:
        """Whether the player for whom it `stands` has won by it, and not lost."""
        words = tacocat.TakesPile | tacocat.Wins | tacocat.Verdict
        latest = next(
            (e for e in reversed((self.ruling, *self.sequel)) if isinstance(e, words)), None
        )
        names_a_winner = isinstance(latest, tacocat.Wins) or getattr(latest, "winner", None)
        return self.stands is not None and bool(names_a_winner)

    @property
    def has_verdict(self) -> bool:
        return any(isinstance(line, Verdict) for line in self.sequel)

    @property
    def is_answered(self) -> bool:
        """The referee left it to the table, which has decided against someone."""
        return self.called is None and self.stands is not None

    def seen(self, kind: type[E]) -> list[E]:
        return [event for event in self.evidence if isinstance(event, kind)]


def call_meant(calls: Iterable[Call], verdict: Verdict) -> Call | None:
    """A verdict that was written by hand may give the ruling's time, and not the deed's."""

    def distance(call: Call) -> float:
        times = (call.moment, call.ruling.t) if call.ruling else (call.moment,)
        return min(abs(t - verdict.at) for t in times)

    def unlikeness(call: Call) -> tuple[bool, bool, float]:
        is_elsewhen = round(distance(call), 3) > 0
        return is_elsewhen, about(call) != verdict.about, distance(call)

    near = (call for call in calls if distance(call) <= VERDICT_SECONDS)
    return min(near, key=unlikeness, default=None)


def about(call: Call) -> str | None:
    """What a verdict on it is `about`. None where the referee had ruled nothing."""
    match ruling := call.ruling:
        case taboo.Buzz():
            return taboo.BUZZED
        case taboo.Doubt():
            return taboo.SUGGESTED
        case tacocat.Unsure() | tacocat.Wins():
            return ABOUT_A_RACE
        case None | tacocat.TakesPile(reason="table"):
            return None
    return ABOUT_A_RACE if ruling.reason in RACE_REASONS else str(ruling.reason)
