"""Opens whatever the user names as input: a video, a sound file, a recording or a log.

All that can be wrong with the input is found here, before any model is fetched.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from engine.events import Command, End, Event
from referee.errors import BadInput, Warn, require_file, unreadable
from referee.event_log import read_log
from referee.media import MediaFile, open_media
from referee.recording import (
    LOG_FILE,
    TABLE_FILE,
    camera_number,
    open_recorded_media,
    read_recorded_log,
)
from referee.report import Late
from referee.table import Table, read_table

_LOG_SUFFIXES = (".jsonl", ".ndjson", ".json")


@dataclass(frozen=True)
class Source:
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

    @property
    def pictures(self) -> dict[int, MediaFile]:
        """By their camera's place in the table file. A recording may lack one that never worked."""
        films = [file for file in self.media if file.picture_track is not None]
        numbers = [camera_number(file.path) for file in films] if self.is_recording else [None]
        if None in numbers:
            return dict(enumerate(films))
        return {number - 1: film for number, film in zip(numbers, films, strict=True) if number}

    @property
    def picture(self) -> MediaFile | None:
        """The table camera's."""
        return self.pictures.get(0)

    @property
    def sound(self) -> MediaFile | None:
        return next((file for file in self.media if file.sound_track is not None), None)

    @property
    def tracks(self) -> dict[str, MediaFile]:
        """As a recording names them."""
        sounds = [file for file in self.media if file.picture_track is None]
        cameras = {f"camera-{place + 1}": film for place, film in self.pictures.items()}
        return cameras | {f"sound-{number}": file for number, file in enumerate(sounds, start=1)}

    @property
    def duration(self) -> float | None:
        return max(filter(None, (file.last_part.duration for file in self.media)), default=None)


def open_source(path: Path, table_path: Path | None, warn: Warn) -> Source:
    try:
        source = (_open_recording if path.is_dir() else _open_file)(path, table_path, warn)
    except OSError as error:
        raise unreadable(Path(error.filename or path), error) from None
    if source.picture:
        source.table.require_camera()
    return source


def _open_file(path: Path, table_path: Path | None, warn: Warn) -> Source:
    require_file(path)
    if path.suffix.lower() in _LOG_SUFFIXES:
        table = _table_for(path, table_path, path.parent)
        return _log_alone(path, table, read_log(path, table.setup).events, warn)
    media = open_media(path)
    return Source(_table_for(path, table_path, path.parent), (media,))


def _open_recording(folder: Path, table_path: Path | None, warn: Warn) -> Source:
    media = open_recorded_media(folder, warn)
    table = _table_for(folder, table_path, folder)
    log = folder / LOG_FILE
    if not media:
        return _log_alone(log, table, read_log(log, table.setup, warn).events, warn)
    events = read_recorded_log(folder, table.setup, warn).events
    commands = [event for event in events if isinstance(event, Command)]
    return Source(table, tuple(media), *_up_to_end(log, commands, warn), is_recording=True)


def _log_alone(path: Path, table: Table, events: Sequence[Event | Late], warn: Warn) -> Source:
    if not events:
        raise BadInput(path, "the log is empty of observations and commands. Add some.")
    return Source(table, (), *_up_to_end(path, events, warn))


def _up_to_end(
    log: Path, events: Sequence[Event | Late], warn: Warn
) -> tuple[tuple[Event | Late, ...], float | None]:
    end = next((event.t for event in events if isinstance(event, End)), None)
    others = [event for event in events if not isinstance(event, End)]
    played = tuple(event for event in others if end is None or event.t <= end)
    if len(played) < len(others):
        warn(f'{log} goes on after its "end" at {end:g} s. What comes later is left out.')
    return played, end


def _table_for(path: Path, table_path: Path | None, folder: Path) -> Table:
    if table_path is None and not (folder / TABLE_FILE).exists():
        raise BadInput(
            path,
            f"no table file says who is playing. Give one with --table, or save it as "
            f'{folder / TABLE_FILE}. The shortest has two lines: game = "tacocat" and '
            'players = ["Ana", "Ben"].',
        )
    return read_table(table_path or folder / TABLE_FILE)
