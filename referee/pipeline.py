"""From the detectors' reports to events in order, and from those to rulings."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from engine.codec import TIME_DECIMALS, to_json
from engine.events import Event, Observation, Ruling, Senses, Tick
from engine.tacocat import Setup, State, slaps_wait_for_cards, slaps_wait_for_words, start, step
from referee.report import Report
from referee.sequencer import Sequencer

# A word that starts this shortly before a hand lands was too late to move it, and is not awaited.
_REACTION_S = 0.25


@dataclass(frozen=True)
class Standing:
    """How the game stands when the input ends."""

    t: float
    cards: dict[str, int]
    pile: int


Line = Event | Ruling | Standing


def as_json(line: Line) -> dict[str, Any]:
    if isinstance(line, Standing):
        t = round(line.t, TIME_DECIMALS)
        return {"type": "state", "t": t, "cards": line.cards, "pile": line.pile}
    return to_json(line)


def observe(reports: Iterable[Report]) -> Iterator[Line]:
    """What was seen and heard, in time order."""
    sequencer = Sequencer()
    for report in reports:
        sequencer.add(report.events)
        while event := sequencer.take(report.settled, report.settled, report.settled):
            if isinstance(event, Observation) and not isinstance(event, Senses):
                yield event


def judge(reports: Iterable[Report], setup: Setup) -> Iterator[Line]:
    """The game's log: each event, each ruling as soon as it can be made, then the standing."""
    sequencer = Sequencer()
    state = start(setup)

    def apply(event: Event, read_to: float | None) -> list[Ruling]:
        nonlocal state
        state, rulings = step(state, event)
        return [ruling if read_to is None else replace(ruling, t=read_to) for ruling in rulings]

    for report in reports:
        sequencer.add(report.events)
        heard_to = report.sound_settled + _REACTION_S
        while event := sequencer.take(report.settled, _slaps_until(state, report), heard_to):
            yield from apply(Tick(min(event.t, report.settled)), report.read_to)
            yield event
            yield from apply(event, report.read_to)
        yield from apply(Tick(report.settled), report.read_to)
    yield Standing(state.t, state.cards, state.pile)


def _slaps_until(state: State, report: Report) -> float:
    """Slaps are seen sooner than cards and words, and wait only for those that could matter."""
    if slaps_wait_for_cards(state):
        return report.settled
    return report.sound_settled + _REACTION_S if slaps_wait_for_words(state) else math.inf
