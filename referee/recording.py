"""A recording: a folder with the table file, the log, and picture and sound as Matroska."""

import json
import shutil
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TextIO

import tomli_w

from engine.tacocat import Setup
from referee.errors import BadInput, Warn, read_text
from referee.event_log import Log, read_log
from referee.matroska import copy_to_matroska
from referee.media import MediaFile, open_media
from referee.table import Table

FORMAT_VERSION = 1
MANIFEST_FILE = "recording.toml"
TABLE_FILE = "table.toml"
LOG_FILE = "events.jsonl"
TAUGHT_FOLDER = "taught"
_PART = "-part-"
_BARELY_BEGUN_BYTES = 4096  # Matroska's header is under 1 kB


def media_name(track: str, part: int = 1) -> str:
    """`track` is such as "camera-1" or "sound-1"."""
    return f"{track}.mkv" if part == 1 else f"{track}{_PART}{part}.mkv"


def camera_number(path: Path) -> int | None:
    """From 1, if the file is named as a recording's are."""
    number = _track_and_part(path)[0].removeprefix("camera-")
    return int(number) if path.name.startswith("camera-") and number.isdecimal() else None


def open_recorded_media(folder: Path, warn: Warn) -> list[MediaFile]:
    """The recording's tracks, cameras first, all on the recording's clock."""
    _check_format(folder)
    paths = [path for path in folder.glob("*.mkv") if not path.name.startswith(".")]
    if not paths and not (folder / LOG_FILE).exists():
        raise BadInput(
            folder,
            f"this folder is not a recording: it has no .mkv file and no {LOG_FILE}. "
            "Name a video file, or a folder made with --out.",
        )
    tracks: dict[str, list[MediaFile]] = {}
    for path in sorted(paths, key=_track_and_part):
        try:
            file = open_media(path, origin=0.0)
        except BadInput:
            if not (folder / MANIFEST_FILE).exists() or path.stat().st_size > _BARELY_BEGUN_BYTES:
                raise
            warn(f"{path} broke off before anything was in it, and is left out.")
        else:
            tracks.setdefault(_track_and_part(path)[0], []).append(file)
    return [replace(first, sequels=tuple(rest)) for first, *rest in tracks.values()]


def read_recorded_log(folder: Path, setup: Setup, warn: Warn) -> Log:
    """A game that crashed at once has a log with nothing in it."""
    log = folder / LOG_FILE
    return read_log(log, setup, warn) if log.is_file() and log.stat().st_size else Log([], 0)


def _track_and_part(path: Path) -> tuple[str, int]:
    track, _, part = path.stem.rpartition(_PART)
    return (track, int(part)) if track and part.isdecimal() else (path.stem, 1)


def _check_format(folder: Path) -> None:
    manifest = folder / MANIFEST_FILE
    if not manifest.exists():
        return  # put together by hand, in the first format
    try:
        version = tomllib.loads(read_text(manifest)).get("format_version")
    except tomllib.TOMLDecodeError:
        version = None
    if not isinstance(version, int):
        raise BadInput(manifest, "the file is damaged. It needs a line like format_version = 1.")
    if version > FORMAT_VERSION:
        raise BadInput(
            folder,
            f"the recording has format {version}, and this referee reads up to format "
            f"{FORMAT_VERSION}. Update the referee.",
        )


@dataclass(frozen=True)
class Recorder:
    folder: Path
    log: TextIO

    def write(self, line: Mapping[str, Any]) -> None:
        with _writing_to(self.folder):
            self.log.write(log_line(line))
            self.log.flush()  # a crash then costs no finished line


def check_destination(folder: Path, table: Table | None) -> None:
    """Raise BadInput unless a recording would overwrite nothing in `folder`."""
    with _writing_to(folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise BadInput(folder, "something is there already. Give --out a new or empty folder.")
        if table and table.taught and folder.resolve().is_relative_to(table.taught.resolve()):
            raise BadInput(folder, "this is inside the taught cards. Give --out another folder.")


def lay_out(folder: Path, table: Table, **facts: object) -> None:
    """All but the log, the picture and the sound. `facts` go in the manifest."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MANIFEST_FILE).write_text(tomli_w.dumps({"format_version": FORMAT_VERSION, **facts}))
    if table.taught:
        shutil.copytree(table.taught, folder / TAUGHT_FOLDER)
    (folder / TABLE_FILE).write_text(table.as_toml(TAUGHT_FOLDER), encoding="utf-8")


def log_line(line: Mapping[str, Any]) -> str:
    return json.dumps(line, ensure_ascii=False) + "\n"


@contextmanager
def record(folder: Path, table: Table, tracks: Mapping[str, MediaFile]) -> Iterator[Recorder]:
    """Start a recording in a new or empty folder."""
    check_destination(folder, table)
    with _writing_to(folder):
        lay_out(folder, table)
        for track, file in tracks.items():
            for count, part in enumerate(file.parts, start=1):
                copy_to_matroska(part, folder / media_name(track, count))
        log = (folder / LOG_FILE).open("w", encoding="utf-8", newline="\n")
    with log:
        yield Recorder(folder, log)


@contextmanager
def _writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        problem = f"the recording cannot be written ({error.strerror}). Give --out another place."
        raise BadInput(folder, problem) from None
