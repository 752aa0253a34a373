"""Reads a `.jsonl` log of observations and commands."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.codec import TACOCAT, Dialect, EventError
from engine.events import Command, Event, Observation, SetPlayers, Tick, Verdict
from engine.taboo.events import Command as TabooCommand
from engine.tacocat import Setup, check_event, check_verdict
from referee.errors import BadInput, Warn
from referee.files.log_file import LogFile
from referee.limits import MOST_OBSERVATIONS_A_SECOND, MOST_SECONDS
from referee.perception.report import TAKEN_AT, Late

Entries = dict[int, tuple[Any, float]]  # by line number, each event and when the rules took it in
Check = Callable[[Any], None]  # raises EventError for an event that the game cannot have

HOW_TO_TIME = f"Write the number of seconds since the input began, up to {MOST_SECONDS:,}."
_TIMES = ("t", "at", "said_at", TAKEN_AT)


@dataclass(frozen=True)
class Log:
    """`events` are in the order that the rules take them. `rulings` is how many the file holds."""

    events: list[Event | Late]
    rulings: int


def read_log(path: Path, setup: Setup, warn: Warn | None = None, is_typed: bool = False) -> Log:
    """`LogFile` says which faults are left out with a warning, and which are bad input."""
    log = LogFile(path, is_typed)
    lines, rulings = entries_of(log, TACOCAT)
    entries = [(number, _as_taken(*line)) for number, line in lines.items()]
    check, events = tacocat_check(setup), []
    for number, entry in sorted(entries, key=lambda each: each[1].t):
        if log.passes(number, check, entry.event if isinstance(entry, Late) else entry):
            events.append(entry)
    log.tell(warn)
    return Log(events, rulings)


def read_lines(path: Path, dialect: Dialect, warn: Warn) -> tuple[Entries, int]:
    """As `entries_of`, for a recording's log."""
    entries = entries_of(log := LogFile(path), dialect)
    log.tell(warn)
    return entries


def read_as_written(
    path: Path, dialect: Dialect, check: Check, warn: Warn
) -> list[tuple[int, Any]]:
    """A recording's events and rulings, each with the number of its line."""
    log = LogFile(path)
    lines = [
        (number, line)
        for number, line, _ in _lines(log, dialect)
        if line.type in dialect.rulings or log.passes(number, check, line)
    ]
    log.tell(warn)
    return lines


def entries_of(log: LogFile, dialect: Dialect) -> tuple[Entries, int]:
    """The events, and how many rulings there are."""
    entries: Entries = {}
    rulings = 0
    for number, line, taken_at in _lines(log, dialect):
        if line.type in dialect.rulings:
            rulings += 1
        elif not isinstance(line, Tick):
            entries[number] = line, taken_at
    return entries, rulings


def _lines(log: LogFile, dialect: Dialect) -> Iterator[tuple[int, Any, float]]:
    observed = Counter[int]()
    for number, fields in log.objects():
        try:
            line = dialect.read(fields)
        except EventError as error:
            log.reject(number, error)
            continue
        if line is None:
            continue
        is_event = line.type in dialect.events
        if key := next((key for key in _TIMES if not is_time(fields.get(key) or 0)), None):
            if is_event:  # rulings are made afresh
                log.reject(number, f'"{key}" is no time in a game. {HOW_TO_TIME}')
            continue
        if is_event and not isinstance(line, Command | TabooCommand):
            observed[second := int(line.t)] += 1
            if observed[second] > MOST_OBSERVATIONS_A_SECOND:
                problem = f"over {MOST_OBSERVATIONS_A_SECOND} observations lie in second {second}"
                raise BadInput(log.path, f'line {number}: {problem}. Give each its "t" in seconds.')
        yield number, line, max(line.t, float(fields.get(TAKEN_AT) or 0))


def is_time(t: Any) -> bool:
    return type(t) in (int, float) and bool(0 <= t <= MOST_SECONDS)


def _as_taken(event: Event, taken_at: float) -> Event | Late:
    is_late = isinstance(event, Observation) and taken_at > event.t
    return Late(taken_at, event) if is_late else event


def tacocat_check(setup: Setup) -> Check:
    """To be given the events in order, since players come and go."""
    everyone = dict.fromkeys(setup.players)

    def check(event: Event) -> None:
        nonlocal setup
        if isinstance(event, Verdict):
            check_verdict(event, everyone)
        check_event(setup, event)
        if isinstance(event, SetPlayers):
            setup = setup.with_players(event.players)
            everyone.update(dict.fromkeys(event.players))

    return check
