"""Opens whatever the user names as input: a video, a sound file, a recording or a log.

All that can be wrong with the input is found here, before any model is fetched.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, TypeVar

from engine.events import Command, End, Event
from referee.damage import tell_of_damage, tell_of_missing
from referee.errors import BadInput, Warn, require_file, unreadable
from referee.event_log import read_log
from referee.footage import Footage
from referee.media import MediaFile, open_media
from referee.recording import (
    LOG_FILE,
    MANIFEST_FILE,
    TABLE_FILE,
    check_format,
    open_recorded_media,
    read_recorded_log,
)
from referee.report import Late
from referee.table import Table, read_table

LOG_SUFFIXES = (".jsonl", ".ndjson", ".json")


class _HasTime(Protocol):
    @property
    def t(self) -> float: ...


Timed = TypeVar("Timed", bound=_HasTime)


@dataclass(frozen=True)
class Source(Footage):
    """With media, `events` are the table's commands. Without, they are all there is.

    `end` is the time of the log's first `end`, which is not among the events.
    """

    table: Table
    media: tuple[MediaFile, ...]
    events: tuple[Event | Late, ...] = ()
    end: float | None = None
    is_recording: bool = False

    @property
    def commands(self) -> list[Command]:
        return [event for event in self.events if isinstance(event, Command)]


def open_source(path: Path, table_path: Path | None, warn: Warn) -> Source:
    try:
        check_format_of(path)
        source = (_open_recording if path.is_dir() else _open_file)(path, table_path, warn)
        tell_of_damage(source.media, warn)
    except OSError as error:
        raise unreadable(Path(error.filename or path), error) from None
    if source.picture:
        source.table.require_camera()
    return source


def check_format_of(path: Path) -> None:
    """Before all else is read, so that a newer recording is not blamed for its keys or events."""
    if path.is_dir() or path.name == LOG_FILE:
        check_format(path if path.is_dir() else path.parent)


def _open_file(path: Path, table_path: Path | None, warn: Warn) -> Source:
    require_file(path)
    if path.suffix.lower() in LOG_SUFFIXES:
        table = _table_for(path, table_path)
        events = read_log(path, table.setup, warn, is_typed(path)).events
        return _log_alone(path, table, events, warn)
    media = open_media(path)
    return Source(_table_for(path, table_path), (media,))


def _open_recording(folder: Path, table_path: Path | None, warn: Warn) -> Source:
    media = open_recorded_media(folder, warn)
    table, log = _table_for(folder, table_path), folder / LOG_FILE
    events = read_recorded_log(folder, table.setup, warn).events
    if media:
        commands = [event for event in events if isinstance(event, Command)]
        source = Source(table, tuple(media), *up_to_end(log, commands, warn), is_recording=True)
    else:
        source = _log_alone(log, table, events, warn)
    tell_of_missing(folder, source, events, warn)
    return source


def _log_alone(path: Path, table: Table, events: Sequence[Event | Late], warn: Warn) -> Source:
    require_events(path, events)
    return Source(table, (), *up_to_end(path, events, warn))


def is_typed(log: Path) -> bool:
    """Whether a person or their script may have written it, rather than the referee."""
    return log.name != LOG_FILE or not log.with_name(MANIFEST_FILE).exists()


def require_events(log: Path, events: Sequence[object]) -> None:
    if not events:
        raise BadInput(log, "the log is empty of observations and commands. Add some.")


def up_to_end(
    log: Path, events: Sequence[Timed], warn: Warn
) -> tuple[tuple[Timed, ...], float | None]:
    end = next((event.t for event in events if isinstance(event, End)), None)
    others = [event for event in events if not isinstance(event, End)]
    played = tuple(event for event in others if end is None or event.t <= end)
    if len(played) < len(others):
        warn(f'{log} goes on after its "end" at {end:g} s. What comes later is left out.')
    return played, end


def table_file_of(path: Path, table_path: Path | None) -> Path:
    return table_path or (path if path.is_dir() else path.parent) / TABLE_FILE


def _table_for(path: Path, table_path: Path | None) -> Table:
    file = table_file_of(path, table_path)
    if table_path is None and not file.exists():
        raise BadInput(
            path,
            f"no table file says who is playing. Give one with --table, or save it as {file}. "
            'The shortest has two lines: game = "tacocat" and players = ["Ana", "Ben"].',
        )
    return read_table(file)
