"""Applies the rules to events just as the log will hold them, so that both rule alike."""

from dataclasses import dataclass, replace
from typing import Any

from audio.lexicon import lexicon_for
from engine.codec import TABOO, TIME_DECIMALS, to_json
from engine.events import Tick
from engine.taboo.events import Command, Event, Ruling
from engine.taboo.game import start, step
from referee.games.taboo.table import TabooTable
from referee.perception.report import TAKEN_AT


@dataclass(frozen=True)
class Taken:
    """An event that the rules took in at `t`, which for a word is a little after it began."""

    t: float
    event: Event


@dataclass(frozen=True)
class Standing:
    """How the game stands when the input ends."""

    t: float
    score: dict[str, int]


Line = Taken | Ruling | Standing


def as_json(line: Line) -> dict[str, Any]:
    t = round(line.t, TIME_DECIMALS)
    if isinstance(line, Standing):
        return {"type": "state", "t": t, "score": line.score}
    if isinstance(line, Taken):
        return to_json(line.event) | ({TAKEN_AT: t} if line.t > line.event.t else {})
    return to_json(line)


class Umpire:
    """Its clock is the table's own, so nothing waits for the words, and those come late."""

    def __init__(self, table: TabooTable) -> None:
        self.state = start(table.setup, lexicon_for(table.language))

    @property
    def standing(self) -> Standing:
        return Standing(self.state.t, self.state.score)

    def run_to(self, t: float) -> list[Line]:
        return self._apply(Tick(round(t, TIME_DECIMALS)))

    def take(self, event: Event) -> list[Line]:
        """A command is obeyed no sooner than now."""
        earliest = self.state.t if isinstance(event, Command) else 0.0
        event = TABOO.read(to_json(replace(event, t=max(event.t, earliest))))
        return [*self.run_to(event.t), Taken(self.state.t, event), *self._apply(event)]

    def _apply(self, event: Event) -> list[Line]:
        self.state, rulings = step(self.state, event)
        return list(rulings)
