"""Applies the rules to events just as the log will hold them, so that both rule alike."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Generic

from engine.codec import TIME_DECIMALS, to_json
from engine.events import Logged, Ruled, Tick
from engine.lines import Late, Line, Standing, unwrapped
from referee.errors import Warn
from referee.game import Game, S
from referee.perception.report import Report


class Umpire(Generic[S]):
    """Each method returns the lines that it adds to the log, and enters them in the `ledger`."""

    def __init__(self, game: Game[Any, S], warn: Warn = lambda _: None) -> None:
        self.game, self._warn = game, warn
        self.state, self.ledger = game.start(), game.ledger()
        self._sequencer = game.sequencer()
        self._rules_at: float | None = None

    @property
    def standing(self) -> Standing:
        return Standing(self.state.t, self.game.standing(self.state))

    def take(self, report: Report) -> list[Line]:
        """Rules that wait make a ruling only when the input has been read well past its deed."""
        is_perceived = report.read_to is not None
        as_logged = self._as_logged if is_perceived else lambda event: event
        if not self.game.waits_for_detectors:
            now = report.read_to or report.settled
            lines = self.run_to(now) if round(now, TIME_DECIMALS) > self.state.t else []
            for event in report.events:
                lines += self.take_event(as_logged(event))
            return lines
        self._rules_at, lines = report.read_to, []
        # Rounding keeps the order, so no event that was due becomes late.
        until = round(report.settled, TIME_DECIMALS) if is_perceived else report.settled
        self._sequencer.add(report.events)
        while event := self._sequencer.take(report, self.state):
            lines += self.take_event(as_logged(event))
        return [*lines, *self._apply(Tick(until))]

    def take_event(self, event: Logged) -> list[Line]:
        """A command is obeyed no sooner than now. Whatever falls due before it is ruled first."""
        lines: list[Line] = self._apply(Tick(event.t))
        if event.t < self.state.t and isinstance(event, self.game.codec.commands):
            event = replace(event, t=self.state.t)
        lines.append(Late(self.state.t, event) if event.t < self.state.t else event)
        self.ledger.take_event(event)
        rulings = self._apply(event)
        if objection := self.game.objection(event, rulings, self.state):
            self._warn(objection)
        return [*lines, *rulings]

    def obey(self, command: Logged) -> list[Line]:
        """It is obeyed at once, since the table answers what it has been shown."""
        return self.take_event(replace(command, t=self.state.t))

    def run_to(self, t: float) -> list[Line]:
        return list(self._apply(Tick(round(t, TIME_DECIMALS))))

    def replay(self, log: Iterable[Any]) -> list[Line]:
        return [line for report in reports_of(log) for line in self.take(report)]

    def _apply(self, event: Logged) -> list[Any]:
        self.state, rulings = self.game.step(self.state, event)
        return [self.ledger.take_ruling(self._timed(ruling)) for ruling in rulings]

    def _timed(self, ruling: Ruled) -> Ruled:
        return ruling if self._rules_at is None else replace(ruling, t=self._rules_at)

    def _as_logged(self, event: Logged) -> Any:
        return self.game.codec.read(to_json(replace(event, t=max(event.t, 0.0))))


def reports_of(log: Iterable[Any]) -> Iterable[Report]:
    """Reports each event of a log at the time that the rules took it."""
    for entry in log:
        if isinstance(entry, Late):
            yield Report([], entry.t, entry.t, None)
        yield Report([unwrapped(entry)], entry.t, entry.t, None)
