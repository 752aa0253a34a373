"""From the detectors' reports to events in order, and from those to rulings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from engine.codec import TIME_DECIMALS, to_json
from engine.events import Event, Observation, Ruling, Senses, Tick
from engine.tacocat import Setup, slaps_wait_for_words, start, step
from referee.perception import Report
from referee.sequencer import Sequencer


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
        while event := sequencer.take(report.settled, report.settled):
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
        while event := sequencer.take(
            report.settled,
            report.settled if slaps_wait_for_words(state) else report.picture_settled,
        ):
            yield from apply(Tick(min(event.t, report.settled)), report.read_to)
            yield event
            yield from apply(event, report.read_to)
        yield from apply(Tick(report.settled), report.read_to)
    yield Standing(state.t, state.cards, state.pile)
