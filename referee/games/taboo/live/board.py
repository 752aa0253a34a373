"""Taboo's board shows each buzz, suggestion and point, and keeps the sound of a slip."""

from audio.samples import Floats
from engine.events import Ruled
from engine.ledger import Ledger
from engine.lines import Line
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
from referee.games.taboo.live.call_sounds import CallSounds, Span
from referee.live.board import Board

_BEFORE_S, _AFTER_S = 1.5, 2.0


class TabooBoard(Board):
    """`latest` is a ruling of this turn, but no suggestion. `buzzes` are keyed by `said_at`."""

    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger)
        self.sounds = CallSounds()
        self.suggestion: int | None = None
        self.buzzes: dict[float, int] = {}
        self._follows_a_verdict = False

    def add(self, line: Line) -> None:
        if not isinstance(line, Ruled):
            self._follows_a_verdict = isinstance(line, TabooVerdict)
        elif isinstance(line, Turn):
            self.latest = None
        elif isinstance(line, Doubt):
            self.shown.append(line)
            self.suggestion = len(self.shown)
        elif self._is_news(line):
            super().add(line)
        if isinstance(line, Buzz):
            self.buzzes[line.said_at] = len(self.shown)
        if span := span_of(line):
            self.sounds.keep(span)

    def clip(self, number: object) -> Floats | None:
        return self.sounds.clip(span_of(self.find(number)))

    def _is_news(self, ruling: Ruled) -> bool:
        """A ruling that only follows from a buzz is no news."""
        if isinstance(ruling, TakenBack):
            return self._follows_a_verdict or ruling.reason == "undo"
        return ruling.reason != BUZZED if isinstance(ruling, Point) else isinstance(ruling, Buzz)


def rule_of(slip: Buzz | Doubt) -> str:
    return slip.rule if isinstance(slip, Buzz) else slip.reason


def span_of(line: object) -> Span | None:
    """Returns the sound that a slip is about. An opponent presses the buzzer after that."""
    if not isinstance(line, Buzz | Doubt) or rule_of(line) == GESTURE:
        return None
    t = line.said_at - (_AFTER_S if rule_of(line) == BY_THE_TABLE else 0)
    return t - _BEFORE_S, t + _AFTER_S
