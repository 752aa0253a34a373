"""A recording: a folder with the table file, the log, and picture and sound as Matroska."""

import json
import shutil
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

from referee.errors import BadInput, read_text
from referee.matroska import copy_to_matroska
from referee.media import MediaFile, open_media
from referee.table import Table

FORMAT_VERSION = 1
MANIFEST_FILE = "recording.toml"
TABLE_FILE = "table.toml"
LOG_FILE = "events.jsonl"
TAUGHT_FOLDER = "taught"


def open_recorded_media(folder: Path) -> list[MediaFile]:
    """The recording's files, cameras first, all on the recording's clock."""
    _check_format(folder)
    paths = sorted(path for path in folder.glob("*.mkv") if not path.name.startswith("."))
    if not paths and not (folder / LOG_FILE).exists():
        raise BadInput(
            folder,
            f"this folder is not a recording: it has no .mkv file and no {LOG_FILE}. "
            "Name a video file, or a folder made with --out.",
        )
    return [open_media(path, origin=0.0) for path in paths]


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
            self.log.write(json.dumps(line, ensure_ascii=False) + "\n")
            self.log.flush()  # a crash then costs no finished line


def check_destination(folder: Path, table: Table) -> None:
    """Raise BadInput unless a recording would overwrite nothing in `folder`."""
    with _writing_to(folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise BadInput(folder, "something is there already. Give --out a new or empty folder.")
        if table.taught and folder.resolve().is_relative_to(table.taught.resolve()):
            raise BadInput(folder, "this is inside the taught cards. Give --out another folder.")


@contextmanager
def record(folder: Path, table: Table, media: Sequence[MediaFile]) -> Iterator[Recorder]:
    """Start a recording in a new or empty folder."""
    check_destination(folder, table)
    with _writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / MANIFEST_FILE).write_text(f"format_version = {FORMAT_VERSION}\n")
        if table.taught:
            shutil.copytree(table.taught, folder / TAUGHT_FOLDER)
        (folder / TABLE_FILE).write_text(table.as_toml(TAUGHT_FOLDER), encoding="utf-8")
        for number, file in enumerate(media, start=1):
            kind = "sound" if file.picture_track is None else "camera"
            copy_to_matroska(file, folder / f"{kind}-{number}.mkv")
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
