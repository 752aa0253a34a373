"""Beside events and rulings, a log holds late events and how the game stands at its end."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from engine.codec import TIME_DECIMALS, to_json
from engine.events import Logged

TAKEN_AT = "taken_at"


@dataclass(frozen=True)
class Late:
    """The rules took this event in at `t`, when their clock had already passed it."""

    t: float
    event: Any


@dataclass(frozen=True)
class Standing:
    """A log ends with the game's `figures`, such as each player's cards or each team's score."""

    t: float
    figures: Mapping[str, Any]


Line = Logged | Late | Standing


def unwrapped(line: Line) -> Any:
    return line.event if isinstance(line, Late) else line


def as_json(line: Line) -> dict[str, Any]:
    if isinstance(line, Standing):
        return {"type": "state", "t": round(line.t, TIME_DECIMALS), **line.figures}
    if isinstance(line, Late):
        return to_json(line.event) | {TAKEN_AT: round(line.t, TIME_DECIMALS)}
    return to_json(line)
