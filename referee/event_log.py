"""Reads a `.jsonl` log of observations and commands."""

import json
import sys
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.codec import EventError, from_json
from engine.events import Event, Observation, Ruling, SetPlayers, Tick
from engine.tacocat import Setup, check_event
from referee.errors import BadInput, Warn, read_text
from referee.report import TAKEN_AT, Late


@dataclass(frozen=True)
class Log:
    """`events` are in the order that the rules take them. `rulings` is how many the file holds."""

    events: list[Event | Late]
    rulings: int


def read_log(path: Path, setup: Setup, on_cut_off: Warn | None = None) -> Log:
    """A last line that breaks off is bad input, unless `on_cut_off` takes a warning for it."""
    lines = read_text(path).split("\n")
    entries: dict[int, Event | Late] = {}
    rulings = 0
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            fields = json.loads(line, object_hook=_composed)
            event = from_json(fields)
            if isinstance(event, Ruling):
                rulings += 1
            elif event is not None and not isinstance(event, Tick):
                entries[number] = _as_taken(event, fields.get(TAKEN_AT))
        except EventError as error:
            raise BadInput(path, f"line {number}: {error}") from None
        except (ValueError, RecursionError):
            unfinished = line.lstrip().startswith("{") and not line.rstrip().endswith("}")
            if number < len(lines) or not unfinished:
                mend = 'Write one object a line, such as {"type": "word", "t": 1, "word": "taco"}.'
                raise BadInput(path, f"line {number} is not JSON. {mend}") from None
            if on_cut_off is None:
                problem = f"the log is cut off in line {number}. Finish or delete that line."
                raise BadInput(path, problem) from None
            on_cut_off(f"{path} is cut off in line {number}; that line is left out.")
    in_order = dict(sorted(entries.items(), key=lambda entry: entry[1].t))
    _check(path, setup, in_order)
    return Log(list(in_order.values()), rulings)


def _as_taken(event: Event, taken_at: Any) -> Event | Late:
    if taken_at is None:
        return event
    if type(taken_at) not in (int, float) or not 0 <= taken_at <= sys.float_info.max:
        raise EventError(f'"{TAKEN_AT}" is no time. Write a number of seconds, or remove it.')
    is_late = isinstance(event, Observation) and taken_at > event.t
    return Late(float(taken_at), event) if is_late else event


def _check(path: Path, setup: Setup, by_line: Mapping[int, Event | Late]) -> None:
    for number, entry in by_line.items():
        try:
            check_event(setup, entry.event if isinstance(entry, Late) else entry)
        except EventError as error:
            raise BadInput(path, f"line {number}: {error}") from None
        if isinstance(entry, SetPlayers):
            setup = setup.with_players(entry.players)


def _composed(line: dict[str, Any]) -> dict[str, Any]:
    """Accents as the table file has them: macOS may write a letter and its accent apart."""

    def compose(value: object) -> object:
        if isinstance(value, list):
            return [compose(each) for each in value]
        return unicodedata.normalize("NFC", value) if isinstance(value, str) else value

    return {key: compose(value) for key, value in line.items()}
