"""Opens whatever the user names as input: a video, a sound file, a recording or a log."""

from dataclasses import dataclass
from pathlib import Path

from engine.events import Command, End, Event
from referee.errors import BadInput, Warn, require_file
from referee.event_log import read_log
from referee.media import MediaFile, open_media
from referee.recording import LOG_FILE, TABLE_FILE, open_recorded_media
from referee.table import Table, read_table


@dataclass(frozen=True)
class Source:
    """With media, `events` are the table's commands. Without, they are all there is."""

    table: Table
    media: tuple[MediaFile, ...]
    events: tuple[Event, ...]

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
    if path.is_dir():
        return _open_recording(path, table_path, warn)
    require_file(path)
    if path.suffix.lower() == ".jsonl":
        table = _table_for(path, table_path, path.parent)
        return Source(table, (), _whole_log(path, table, None))
    media = open_media(path)
    return Source(_table_for(path, table_path, path.parent), (media,), ())


def _open_recording(folder: Path, table_path: Path | None, warn: Warn) -> Source:
    media = open_recorded_media(folder)
    table = _table_for(folder, table_path, folder)
    log = folder / LOG_FILE
    if not media:
        return Source(table, (), _whole_log(log, table, warn))
    # A game that crashed at once has a log with nothing in it.
    events = read_log(log, table.setup, warn) if log.is_file() and log.stat().st_size else []
    commands = (e for e in events if isinstance(e, Command) and not isinstance(e, End))
    return Source(table, tuple(media), tuple(commands))


def _whole_log(path: Path, table: Table, on_cut_off: Warn | None) -> tuple[Event, ...]:
    events = read_log(path, table.setup, on_cut_off)
    if not events:
        raise BadInput(path, "the log is empty of observations and commands. Add some.")
    return tuple(events)


def _table_for(path: Path, table_path: Path | None, folder: Path) -> Table:
    if table_path is None and not (folder / TABLE_FILE).exists():
        raise BadInput(
            path,
            f"no table file says who is playing. Give one with --table, or save it as "
            f'{folder / TABLE_FILE}. The shortest has two lines: game = "tacocat" and '
            'players = ["Ana", "Ben"].',
        )
    return read_table(table_path or folder / TABLE_FILE)
