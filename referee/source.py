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
from referee.recording import LOG_FILE, TABLE_FILE, open_recorded_media
from referee.table import Table, read_table

_LOG_SUFFIXES = (".jsonl", ".ndjson", ".json")


@dataclass(frozen=True)
class Source:
    """With media, `events` are the table's commands. Without, they are all there is.

    `end` is the time of the log's first `end`, which is not among the events.
    """

    table: Table
    media: tuple[MediaFile, ...]
    events: tuple[Event, ...] = ()
    end: float | None = None

    @property
    def picture(self) -> MediaFile | None:
        return next((file for file in self.media if file.picture_track is not None), None)

    @property
    def sound(self) -> MediaFile | None:
        return next((file for file in self.media if file.sound_track is not None), None)

    @property
    def duration(self) -> float | None:
        return max((file.duration for file in self.media if file.duration), default=None)


def open_source(path: Path, table_path: Path | None, warn: Warn) -> Source:
    try:
        source = (_open_recording if path.is_dir() else _open_file)(path, table_path, warn)
    except OSError as error:
        raise unreadable(Path(error.filename or path), error) from None
    if source.picture and not source.table.cameras:
        first, second = source.table.setup.players[:2]
        raise BadInput(
            source.table.path,
            "a video needs a [[camera]] section that says where the pile and the seats are. Add "
            "one, with lines such as pile = [0.4, 0.35, 0.6, 0.7] and "
            f'seats = {{ "{first}" = [0.0, 0.5], "{second}" = [1.0, 0.5] }}.',
        )
    return source


def _open_file(path: Path, table_path: Path | None, warn: Warn) -> Source:
    require_file(path)
    if path.suffix.lower() in _LOG_SUFFIXES:
        table = _table_for(path, table_path, path.parent)
        return _log_alone(path, table, read_log(path, table.setup), warn)
    media = open_media(path)
    return Source(_table_for(path, table_path, path.parent), (media,))


def _open_recording(folder: Path, table_path: Path | None, warn: Warn) -> Source:
    media = open_recorded_media(folder)
    table = _table_for(folder, table_path, folder)
    log = folder / LOG_FILE
    if not media:
        return _log_alone(log, table, read_log(log, table.setup, warn), warn)
    # A game that crashed at once has a log with nothing in it.
    events = read_log(log, table.setup, warn) if log.is_file() and log.stat().st_size else []
    commands = [event for event in events if isinstance(event, Command)]
    return Source(table, tuple(media), *_up_to_end(log, commands, warn))


def _log_alone(path: Path, table: Table, events: Sequence[Event], warn: Warn) -> Source:
    if not events:
        raise BadInput(path, "the log is empty of observations and commands. Add some.")
    return Source(table, (), *_up_to_end(path, events, warn))


def _up_to_end(
    log: Path, events: Sequence[Event], warn: Warn
) -> tuple[tuple[Event, ...], float | None]:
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
