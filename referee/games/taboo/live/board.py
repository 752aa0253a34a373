"""Taboo's board shows each buzz, suggestion and point, and keeps the sound of each."""

from collections import Counter

from audio.samples import Floats
from engine.events import Ruled, Undo
from engine.ledger import Ledger
from engine.lines import Line
from engine.taboo.events import (
    BUZZED,
    BY_THE_TABLE,
    COMPOUND,
    Buzz,
    BuzzIn,
    Challenge,
    ChallengeSettled,
    Doubt,
    Point,
    TabooVerdict,
    TakenBack,
    Turn,
)
from engine.taboo.setup import GESTURE
from engine.taboo.state import Deal
from referee.games.taboo.live.call_sounds import CallSounds, Span
from referee.live.board import Board

_BEFORE_S, _AFTER_S = 1.5, 2.0
# These notes say what became of a press of the buzzer that came after its card had gone.
REPLACES_GUESS, ADDS_NOTHING = "replaces_guess", "adds_nothing"


class TabooBoard(Board):
    """`latest` is a ruling of this turn, but no suggestion.

    `doubts` counts this turn's suggestions by why the referee only asked.
    """

    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger)
        self.sounds = CallSounds()
        self.suggestion: int | None = None
        self.challenge: Challenge | None = None
        self.doubts = Counter[str]()
        self._replacements: set[int] = set()  # These buzzes were pressed in place of a guess.
        self._pressed_after: int | None = None
        self._buzzes: dict[float, int] = {}  # The keys are their `said_at`.
        self._cause: Line | None = None  # This is the latest line that is no ruling.

    def add(self, line: Line) -> None:
        if not isinstance(line, Ruled):
            self._add_event(line)
        elif isinstance(line, Turn):
            self.latest, self.doubts = None, Counter()
        elif isinstance(line, Doubt):
            self.shown.append(line)
            self.suggestion = len(self.shown)
            self.doubts.update(filter(None, [line.because]))
        elif self._is_news(line):
            super().add(line)
        if isinstance(line, Buzz):
            self._buzzes[line.said_at] = len(self.shown)
        elif isinstance(line, TakenBack) and isinstance(self._cause, BuzzIn):
            self._replacements.add(len(self.shown) + 1)  # The buzz is shown next.
        if span := self._span_of(line):
            self.sounds.keep(span)

    def has_sound(self, number: object) -> bool:
        return self.sounds.has(self._span_of(self.find(number)))

    def clip(self, number: object) -> Floats | None:
        return self.sounds.clip(self._span_of(self.find(number)))

    def note_on(self, number: int | None) -> str | None:
        """A press of the buzzer that no newer call has followed added nothing."""
        if number == self._pressed_after == self.latest:
            return ADDS_NOTHING
        return REPLACES_GUESS if number in self._replacements else None

    def number_of(self, deal: Deal) -> int | None:
        """Returns the number of the buzz or point that gave the deal its outcome."""
        if deal.buzz:
            return self._buzzes.get(deal.buzz.said_at)
        distances = {
            number: min(abs(t - deal.decided_at) for t in (ruling.t, self._moment_of(ruling)))
            for number, ruling in enumerate(self.shown, start=1)
            if isinstance(ruling, Point) and ruling.reason == deal.outcome
        }
        return min(reversed(distances), key=distances.__getitem__, default=None)

    def _add_event(self, line: Line) -> None:
        self._cause = line
        if isinstance(line, BuzzIn):
            self._pressed_after = self.latest
        elif isinstance(line, Challenge):
            self.challenge = line
        elif isinstance(line, ChallengeSettled):
            self.challenge = None

    def _is_news(self, ruling: Ruled) -> bool:
        """A ruling that only follows from a buzz is no news, and nor is a point that comes back."""
        cause = self._cause
        if isinstance(ruling, TakenBack):
            return isinstance(cause, TabooVerdict) or ruling.reason in ("undo", COMPOUND)
        if not isinstance(ruling, Point):
            return isinstance(ruling, Buzz)
        is_back = isinstance(cause, Undo) or (isinstance(cause, TabooVerdict) and not cause.stands)
        return ruling.reason != BUZZED and not is_back

    def _moment_of(self, point: Point) -> float:
        call = self.ledger.calls.get(point.call or 0)
        return call.moment if call else point.t

    def _span_of(self, line: object) -> Span | None:
        """Returns the sound that a call is about. People press a button after that."""
        if isinstance(line, Point) and line.reason != BUZZED:
            call = self.ledger.calls.get(line.call or 0)
            t, is_pressed = self._moment_of(line), call is None or call.is_by_the_table
        elif isinstance(line, Buzz | Doubt) and rule_of(line) != GESTURE:
            t, is_pressed = line.said_at, rule_of(line) == BY_THE_TABLE
        else:
            return None
        t -= _AFTER_S if is_pressed else 0
        return t - _BEFORE_S, t + _AFTER_S


def rule_of(slip: Buzz | Doubt) -> str:
    return slip.rule if isinstance(slip, Buzz) else slip.reason
