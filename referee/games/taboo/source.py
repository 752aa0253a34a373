"""Opens the input of a game of Taboo: a video, a sound file, a recording or a log."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from engine.codec import TABOO
from engine.events import End
from engine.taboo.events import Command, StartTurn
from engine.taboo.game import check_event
from engine.taboo.setup import Setup
from referee import table_keys
from referee.errors import BadInput, Warn
from referee.files.log_file import LogFile
from referee.files.reading import require_file, unreadable
from referee.games.taboo.table import TabooTable, read_table
from referee.games.taboo.umpire import Taken
from referee.media.file import MediaFile, open_media
from referee.pipeline.source import (
    LOG_SUFFIXES,
    check_format_of,
    examined,
    is_slowed,
    is_typed,
    require_events,
    table_file_of,
    up_to_end,
)
from referee.recording.damage import tell_of_missing
from referee.recording.folder import LOG_FILE, open_recorded_media
from referee.recording.footage import Footage
from referee.recording.log import entries_of

_FIRST_TURN_AT_ONCE = (Taken(0.0, StartTurn(0.0)),)


@dataclass(frozen=True)
class Source(Footage):
    """With media, `events` are the table's commands. The log's first `end` is not among them."""

    table: TabooTable
    media: tuple[MediaFile, ...]
    events: tuple[Taken, ...]
    end: float | None = None
    is_recording: bool = False
    is_slowed: bool = False


def is_taboo(path: Path, table_path: Path | None) -> bool:
    """A table file that cannot be read passes for Taco Cat's, whose reader says what is wrong."""
    try:
        return table_keys.read_as(table_file_of(path, table_path), _is_for_taboo)
    except (BadInput, OSError):
        return False


def open_source(
    path: Path, table_path: Path | None, warn: Warn, slow_motion: float | None = None
) -> Source:
    """A `slow_motion` is so many times slower than life."""
    try:
        check_format_of(path)
        table = read_table(table_file_of(path, table_path), warn)
        source = (_open_recording if path.is_dir() else _open_file)(path, table, warn)
        source = replace(source, media=examined(path, source, slow_motion, warn))
    except OSError as error:
        raise unreadable(Path(error.filename or path), error) from None
    return replace(source, is_slowed=is_slowed(path, source, warn, heeds_speech=True))


def read_log(path: Path, setup: Setup, warn: Warn, is_typed: bool = False) -> list[Taken]:
    """In the order that the rules take them."""
    file, log = LogFile(path, is_typed), []
    for number, (event, taken_at) in entries_of(file, TABOO)[0].items():
        if file.passes(number, partial(check_event, setup), event):
            log.append(Taken(event.t if isinstance(event, Command) else taken_at, event))
    file.tell(warn)
    return sorted(log, key=lambda taken: taken.t)


def _is_for_taboo(_: Path, keys: Mapping[str, Any]) -> bool:
    """Teams give it away, so that a mistyped game is blamed and not they."""
    game = keys.get("game")
    return game == table_keys.TABOO or (game != table_keys.TACOCAT and "teams" in keys)


def _open_file(path: Path, table: TabooTable, warn: Warn) -> Source:
    require_file(path)
    if path.suffix.lower() in LOG_SUFFIXES:
        return _log_alone(path, table, read_log(path, table.setup, warn, is_typed(path)), warn)
    return Source(table, (open_media(path),), _FIRST_TURN_AT_ONCE)


def _open_recording(folder: Path, table: TabooTable, warn: Warn) -> Source:
    media, path = tuple(open_recorded_media(folder, warn)), folder / LOG_FILE
    log = read_log(path, table.setup, warn) if path.is_file() and path.stat().st_size else []
    commands = [each for each in log if isinstance(each.event, Command)]
    if not media:
        source = _log_alone(path, table, log, warn)
    elif log:
        source = Source(table, media, *_played(path, commands, warn), is_recording=True)
    else:
        source = Source(table, media, _FIRST_TURN_AT_ONCE, is_recording=True)
    tell_of_missing(folder, source, (each.event for each in log), warn)
    return source


def _log_alone(path: Path, table: TabooTable, log: list[Taken], warn: Warn) -> Source:
    require_events(path, log)
    return Source(table, (), *_played(path, log, warn))


def _played(path: Path, log: list[Taken], warn: Warn) -> tuple[tuple[Taken, ...], float | None]:
    entries = [each.event if isinstance(each.event, End) else each for each in log]
    played, end = up_to_end(path, entries, warn)
    return tuple(each for each in played if isinstance(each, Taken)), end
