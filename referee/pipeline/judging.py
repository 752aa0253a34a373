"""From the detectors' reports to events in order, and from those to rulings."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from engine.codec import TIME_DECIMALS, from_json, to_json
from engine.events import (
    Command,
    Covered,
    Event,
    Flip,
    Gather,
    Observation,
    Ruling,
    Senses,
    Tick,
    Watching,
)
from engine.tacocat import Setup, slaps_wait_for_cards, slaps_wait_for_words, start, step
from referee.games.slapping.sequencer import Sequencer
from referee.perception.report import TAKEN_AT, Late, Report

# A word that starts this shortly before a hand lands was too late to move it, and is not awaited.
_REACTION_S = 0.25
_QUICKEST_NEXT_RACE_S = 0.6  # after a card: half a second for the next, and a hand on that one


@dataclass(frozen=True)
class Standing:
    """How the game stands when the input ends."""

    t: float
    cards: dict[str, int]
    pile: int


Line = Event | Late | Ruling | Standing


def as_json(line: Line) -> dict[str, Any]:
    if isinstance(line, Standing):
        t = round(line.t, TIME_DECIMALS)
        return {"type": "state", "t": t, "cards": line.cards, "pile": line.pile}
    if isinstance(line, Late):
        return to_json(line.event) | {TAKEN_AT: round(line.t, TIME_DECIMALS)}
    return to_json(line)


def observe(reports: Iterable[Report]) -> Iterator[Line]:
    """What was seen and heard, in time order."""
    sequencer = Sequencer()
    for report in reports:
        sequencer.add(report.events)
        while event := sequencer.take(report.settled, report.settled, report.settled):
            if isinstance(event, Observation) and not isinstance(
                event, Senses | Covered | Watching
            ):
                yield event


def judge(reports: Iterable[Report], setup: Setup) -> Iterator[Line]:
    """The game's log: each event, each ruling as soon as it can be made, then the standing."""
    umpire = Umpire(setup)
    for report in reports:
        yield from umpire.take(report)
    yield umpire.standing


class Umpire:
    """Applies the rules to events just as the log will hold them, so that both rule alike."""

    def __init__(self, setup: Setup) -> None:
        self.state = start(setup)
        self._sequencer = Sequencer()
        self._read_to: float | None = None
        self._no_card_until = -math.inf

    @property
    def standing(self) -> Standing:
        return Standing(self.state.t, self.state.cards, self.state.pile)

    def take(self, report: Report) -> list[Line]:
        self._read_to, settled = report.read_to, report.settled
        is_perceived = report.read_to is not None
        self._sequencer.add(report.events)
        heard_to = report.sound_settled + _REACTION_S
        # Rounding keeps the order, so no event that was due becomes late.
        tick_to = round(settled, TIME_DECIMALS) if is_perceived else settled
        lines: list[Line] = []
        while event := self._sequencer.take(settled, self._slaps_until(report), heard_to):
            event = _as_logged(event) if is_perceived else event
            if getattr(event, "player", None) not in (None, *self.state.setup.players):
                continue  # seen as they left the table
            lines += self._apply(Tick(min(event.t, tick_to)))
            if event.t < self.state.t and isinstance(event, Command):
                event = replace(event, t=self.state.t)
            lines.append(Late(self.state.t, event) if event.t < self.state.t else event)
            lines += self._apply(event)
            if isinstance(event, Flip | Covered | Gather):
                self._no_card_until = _no_card_until(event)
        return [*lines, *self._apply(Tick(tick_to))]

    def obey(self, command: Command) -> list[Line]:
        """At once, and at the rules' own time: the table answers what it has been shown."""
        command = replace(command, t=self.state.t)
        return [command, *self._apply(command)]

    def _slaps_until(self, report: Report) -> float:
        """Slaps are seen sooner than cards and words, and wait only for those that could matter."""
        cards = self._no_card_until if slaps_wait_for_cards(self.state) else math.inf
        words = report.sound_settled + _REACTION_S if slaps_wait_for_words(self.state) else math.inf
        return max(report.settled, min(cards, words))

    def _apply(self, event: Event) -> list[Ruling]:
        self.state, rulings = step(self.state, event)
        read_to = self._read_to
        return [ruling if read_to is None else replace(ruling, t=read_to) for ruling in rulings]


def _no_card_until(event: Flip | Covered | Gather) -> float:
    """Slaps up to then are surely on the unread card that this leaves on top, if it leaves one."""
    if isinstance(event, Covered):
        return math.inf
    is_unread = isinstance(event, Flip) and event.card is None
    return event.t + _QUICKEST_NEXT_RACE_S if is_unread else -math.inf


def _as_logged(event: Event) -> Event:
    logged = from_json(to_json(replace(event, t=max(event.t, 0.0))))
    assert isinstance(logged, Event)
    return logged
