"""Opens whatever the user names as input: a video, a sound file, a recording or a log.

All that can be wrong with the input is found here, before any model is fetched.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol, TypeVar

from engine.events import Command, End, Event
from referee.errors import BadInput, Warn
from referee.files.reading import require_file, unreadable
from referee.files.toml_file import read_toml
from referee.games.tacocat.table import TacoCatTable, read_table
from referee.media.file import MediaFile, open_media
from referee.media.slow_motion import at_real_pace, looks_slowed
from referee.perception.report import Late
from referee.recording.damage import tell_of_damage, tell_of_missing, with_checksums_read
from referee.recording.folder import (
    LOG_FILE,
    MANIFEST_FILE,
    TABLE_FILE,
    check_format,
    open_recorded_media,
    read_recorded_log,
)
from referee.recording.footage import Footage
from referee.recording.log import read_log

LOG_SUFFIXES = (".jsonl", ".ndjson", ".json")


class _HasTime(Protocol):
    @property
    def t(self) -> float: ...


Timed = TypeVar("Timed", bound=_HasTime)


@dataclass(frozen=True)
class Source(Footage):
    """With media, `events` are the table's commands. Without, they are all there is.

    `end` is the time of the log's first `end`, which is not among the events. Nothing can be
    perceived in one that `is_slowed` at an unknown rate.
    """

    table: TacoCatTable
    media: tuple[MediaFile, ...]
    events: tuple[Event | Late, ...] = ()
    end: float | None = None
    is_recording: bool = False
    is_slowed: bool = False

    @property
    def commands(self) -> list[Command]:
        return [event for event in self.events if isinstance(event, Command)]


def open_source(
    path: Path, table_path: Path | None, warn: Warn, slow_motion: float | None = None
) -> Source:
    """A `slow_motion` is so many times slower than life."""
    try:
        check_format_of(path)
        source = (_open_recording if path.is_dir() else _open_file)(path, table_path, warn)
        source = replace(source, media=examined(path, source, slow_motion, warn))
    except OSError as error:
        raise unreadable(Path(error.filename or path), error) from None
    if source.picture:
        source.table.require_camera()
    return replace(source, is_slowed=is_slowed(path, source, warn))


def examined(
    path: Path, footage: Footage, slow_motion: float | None, warn: Warn
) -> tuple[MediaFile, ...]:
    """Its media at their real pace, with the damage that their checksums show."""
    if slow_motion is not None and not footage.media:
        raise BadInput(path, "this has no film to be a slow motion. Leave out --slow-motion.")
    tell_of_damage(footage.media, warn)
    return tuple(
        file.with_each_part(lambda part: at_real_pace(with_checksums_read(part), slow_motion, warn))
        for file in footage.media
    )


def is_slowed(path: Path, footage: Footage, warn: Warn, heeds_speech: bool = False) -> bool:
    """Whether it seems to be a slow motion of unknown rate, which it then warns of."""
    film = footage.picture or footage.sound
    if film is None or _was_filmed_live(path) or not looks_slowed(film, heeds_speech):
        return False
    warn(
        f"{film.path} looks like slow motion, so it is not judged and nobody is blamed. "
        "Say how many times slower it is: --slow-motion 4 if it was filmed at 120 frames a second, "
        "8 for 240, or 1 if this is its real pace."
    )
    return True


def _was_filmed_live(path: Path) -> bool:
    """Only a live game notes when it started."""
    with suppress(BadInput):
        return path.is_dir() and "started" in read_toml(path / MANIFEST_FILE)
    return False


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


def _log_alone(
    path: Path, table: TacoCatTable, events: Sequence[Event | Late], warn: Warn
) -> Source:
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


def _table_for(path: Path, table_path: Path | None) -> TacoCatTable:
    file = table_file_of(path, table_path)
    if table_path is None and not file.exists():
        raise BadInput(
            path,
            f"no table file says who is playing. Give one with --table, or save it as {file}. "
            'The shortest has two lines: game = "tacocat" and players = ["Ana", "Ben"].',
        )
    return read_table(file)
