"""The calls of a live game, numbered so that the table can answer them."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.taboo.events import (
    BUZZED,
    BY_THE_TABLE,
    Buzz,
    Doubt,
    Point,
    TabooVerdict,
    TakenBack,
    Turn,
)
from engine.taboo.setup import GESTURE
from engine.taboo.state import TabooState
from referee.games.taboo.live.call_sounds import Span
from referee.games.taboo.umpire import Line, Taken

_BEFORE_S, _AFTER_S = 1.5, 2.0


@dataclass(frozen=True)
class Call:
    number: int
    ruling: Buzz | Doubt | Point | TakenBack

    @property
    def rule(self) -> str | None:
        if isinstance(self.ruling, Buzz):
            return self.ruling.rule
        return self.ruling.reason if isinstance(self.ruling, Doubt) else None

    @property
    def span(self) -> Span | None:
        """The sound that it is about. An opponent presses the buzzer after that."""
        if not isinstance(self.ruling, Buzz | Doubt) or self.rule == GESTURE:
            return None
        t = self.ruling.said_at - (_AFTER_S if self.rule == BY_THE_TABLE else 0)
        return t - _BEFORE_S, t + _AFTER_S


class Board:
    """`latest` is of the latest turn, and no suggestion. `buzzes` are by their `said_at`."""

    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.latest: Call | None = None
        self.suggestion: Call | None = None
        self.buzzes: dict[float, Call] = {}

    def add(self, lines: Sequence[Line], state: TabooState) -> list[Call]:
        """The lines of one event, and the state after it. Returns their calls."""
        known = len(self.calls)
        is_verdict = any(isinstance(e, Taken) and isinstance(e.event, TabooVerdict) for e in lines)
        for line in lines:
            if isinstance(line, Turn):
                self.latest = None
            elif isinstance(line, Doubt):
                self.suggestion = self._numbered(line)
            elif isinstance(line, Buzz):
                self.latest = self.buzzes[line.said_at] = self._numbered(line)
            elif isinstance(line, Point | TakenBack) and _is_news(line, is_verdict):
                self.latest = self._numbered(line)
        if state.suggested is None:
            self.suggestion = None
        return self.calls[known:]

    def find(self, number: object) -> Call | None:
        return next((call for call in self.calls if call.number == number), None)

    def _numbered(self, ruling: Buzz | Doubt | Point | TakenBack) -> Call:
        self.calls.append(call := Call(len(self.calls) + 1, ruling))
        return call


def _is_news(line: Point | TakenBack, is_verdict: bool) -> bool:
    """What only follows from a buzz is not."""
    return line.reason != BUZZED if isinstance(line, Point) else is_verdict or line.reason == "undo"
