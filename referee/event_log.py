"""Reads a `.jsonl` log of observations and commands."""

import json
import unicodedata
from pathlib import Path
from typing import Any

from engine.codec import EventError, from_json
from engine.events import Event, Ruling, Tick
from engine.tacocat import Setup, check_event
from referee.errors import BadInput, Warn, read_text


def read_log(path: Path, setup: Setup, on_cut_off: Warn | None = None) -> list[Event]:
    """The log's events in time order, without its rulings.

    A last line that breaks off is bad input, unless `on_cut_off` takes a warning for it.
    """
    lines = read_text(path).split("\n")
    events: list[Event] = []
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            event = from_json(json.loads(line, object_hook=_composed))
            if event is not None and not isinstance(event, Ruling | Tick):
                check_event(setup, event)
                events.append(event)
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
    return sorted(events, key=lambda event: event.t)


def _composed(line: dict[str, Any]) -> dict[str, Any]:
    """Accents as the table file has them: macOS may write a letter and its accent apart."""

    def compose(value: object) -> object:
        if isinstance(value, list):
            return [compose(each) for each in value]
        return unicodedata.normalize("NFC", value) if isinstance(value, str) else value

    return {key: compose(value) for key, value in line.items()}
