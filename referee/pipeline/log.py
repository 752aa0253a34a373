"""Reads a `.jsonl` log of any game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.codec import UnknownType
from engine.errors import EventError
from engine.events import End, Ruled, Tick
from engine.ledger import Ledger
from engine.lines import TAKEN_AT, Late, Standing, unwrapped
from referee.errors import BadInput, Warn
from referee.files.log_file import LogFile
from referee.game import AnyGame
from referee.limits import MOST_OBSERVATIONS_A_SECOND, MOST_SECONDS
from referee.storage.game_files import LOG_FILE

HOW_TO_TIME = f"Write the number of seconds since the input began, up to {MOST_SECONDS:,}."
_TIMES = ("t", "at", "said_at", TAKEN_AT)


@dataclass(frozen=True)
class Log:
    """`events` are in the order that the rules take them. `lines` has them and the rulings."""

    events: Sequence[Any] = ()
    lines: Sequence[Any] = ()

    @property
    def rulings(self) -> int:
        return sum(isinstance(line, Ruled) for line in self.lines)

    @property
    def end(self) -> float | None:
        return next((event.t for event in self.events if isinstance(event, End)), None)

    def played(self, path: Path, warn: Warn) -> list[Any]:
        """Returns the events up to the first `end`, without that."""
        end, others = self.end, [event for event in self.events if not isinstance(event, End)]
        played = [event for event in others if end is None or event.t <= end]
        if len(played) < len(others):
            warn(f'{path} goes on after its "end" at {end:g} s. What comes later is left out.')
        return played


def read_log(game: AnyGame, file: LogFile, warn: Warn | None) -> Log:
    """`LogFile` says which faults are left out with a warning, and which are bad input."""
    lines, check = dict(_lines(game, file)), game.checker()
    numbers = [number for number, line in lines.items() if not isinstance(line, Ruled)]
    numbers.sort(key=lambda number: lines[number].t)
    for number in numbers:
        if not file.passes(number, check, unwrapped(lines[number])):
            del lines[number]
    file.tell(warn)
    return Log([lines[number] for number in numbers if number in lines], list(lines.values()))


def read_recorded_log(game: AnyGame, folder: Path, warn: Warn) -> Log:
    """A game that crashed at once has a log with nothing in it."""
    path = folder / LOG_FILE
    return read_log(game, LogFile(path), warn) if path.is_file() and path.stat().st_size else Log()


def entered(ledger: Ledger, lines: Iterable[Any]) -> list[Any]:
    """Enters lines as they were written, with no rules, and returns them with the calls marked."""
    marked = []
    for line in lines:
        if isinstance(line, Ruled):
            line = ledger.take_ruling(line)
        elif not isinstance(line, Standing):
            ledger.take_event(unwrapped(line))
        marked.append(line)
    return marked


def is_time(t: Any) -> bool:
    return type(t) in (int, float) and bool(0 <= t <= MOST_SECONDS)


def _lines(game: AnyGame, file: LogFile) -> Iterator[tuple[int, Any]]:
    observed = Counter[int]()
    for number, fields in file.objects():
        try:
            line = _read(game, fields)
        except EventError as error:
            file.reject(number, error)
            continue
        if line is None or isinstance(line, Tick):
            continue
        if key := next((key for key in _TIMES if not is_time(fields.get(key) or 0)), None):
            if not isinstance(line, Ruled):  # Rulings are made afresh.
                file.reject(number, f'"{key}" is no time in a game. {HOW_TO_TIME}')
            continue
        if not isinstance(line, (Ruled, *game.codec.commands)):
            observed[second := int(line.t)] += 1
            if observed[second] > MOST_OBSERVATIONS_A_SECOND:
                problem = f"over {MOST_OBSERVATIONS_A_SECOND} observations lie in second {second}"
                raise BadInput(
                    file.path, f'line {number}: {problem}. Give each its "t" in seconds.'
                )
            if (taken_at := float(fields.get(TAKEN_AT) or 0)) > line.t:
                line = Late(taken_at, line)
        yield number, line


def _read(game: AnyGame, fields: Any) -> Any:
    try:
        return game.codec.read(fields)
    except UnknownType:
        name = fields["type"]
        for other in game.others:
            if name in other.codec.rulings:
                return None
            if name in other.codec.events:
                mend = f"Remove it from a {game.title} log."
                raise EventError(f'"{name}" belongs to {other.title}. {mend}') from None
        raise
