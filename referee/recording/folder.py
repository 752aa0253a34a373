"""Finds, opens and writes a recording: its table file, its log, and Matroska picture and sound."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol, TextIO

import tomli_w

from referee.errors import BadInput, Warn
from referee.files.reading import UTF16_MARKS, unreadable
from referee.files.toml_file import FORMAT_VERSION, VERSION_KEY, UnknownFormat, read_toml
from referee.media.file import MediaFile, open_media
from referee.media.matroska.saving import Watch, copy_to_matroska
from referee.storage import disk
from referee.storage.entry import VIDEO_KEY, pin_if_named_by_date
from referee.storage.game_files import (
    CUT_OFF_FILE,
    LOG_FILE,
    MANIFEST_FILE,
    TABLE_FILE,
    copy_in,
    delete_own_files,
)

_PART = "-part-"
_BARELY_BEGUN_BYTES = 4096  # Matroska's header is under 1 kB.


class Storable(Protocol):
    """This is a table file of any game, or an excerpt."""

    @property
    def folders(self) -> Mapping[str, Path]:
        """Returns the folders that it names, by their keys."""

    @property
    def copies(self) -> Mapping[Path, Path]:
        """Returns the files that it uses from those folders, by their names in a recording."""

    def as_files(self) -> Mapping[str, str]:
        """Returns the text of its other files in a recording, by file name."""


def media_name(track: str, part: int = 1) -> str:
    """A `track` has a name such as "camera-1" or "sound-1"."""
    return f"{track}.mkv" if part == 1 else f"{track}{_PART}{part}.mkv"


def next_media_file(folder: Path, track: str) -> Path:
    """Returns the name after the track's last part, even if an earlier part is missing."""
    parts = (part for name, part in map(_track_and_part, _media_files(folder)) if name == track)
    return folder / media_name(track, max(parts, default=0) + 1)


def sound_track_name(microphone: int) -> str:
    return f"sound-{microphone + 1}"


def track_number(path: Path, kind: str) -> int | None:
    """Returns a "camera" or "sound" track's number, from 1, if it is named as in a recording."""
    name, _, number = _track_and_part(path)[0].partition("-")
    return int(number) if name == kind and number.isdecimal() else None


def find_recording(path: Path, store: Path) -> Path:
    """Returns the folder that is named by itself, its log or its stored name. Raises BadInput."""
    try:
        places = (
            path,
            *[path.parent] * (path.name == LOG_FILE),
            *[store / path] * (len(path.parts) == 1),
        )
        folder = next((each for each in places if (each / TABLE_FILE).is_file()), None)
        exists = path.exists()
    except OSError as error:
        raise unreadable(path, error) from None
    if folder is None and not exists:
        raise BadInput(path, "there is no such recording. Run referee recordings to list yours.")
    if folder is None:
        mend = "Name a folder made by referee play, or by referee judge with --out."
        raise BadInput(path, f"this is no recording, as it holds no {TABLE_FILE}. {mend}")
    check_format(folder)
    return folder


def open_recorded_media(folder: Path, warn: Warn) -> list[MediaFile]:
    """Returns the recording's tracks, cameras first, all on the recording's clock."""
    check_format(folder, warn)
    paths = _media_files(folder)
    if not paths and not (folder / LOG_FILE).exists():
        raise BadInput(
            folder,
            f"this folder is not a recording: it has no .mkv file and no {LOG_FILE}. "
            "Name a video file, or a folder made with --out.",
        )
    tracks: dict[str, list[MediaFile]] = {}
    faults = {}
    for path in paths:
        try:
            file = open_media(path, origin=0.0)
        except BadInput as error:
            faults[path] = error
        else:
            tracks.setdefault(_track_and_part(path)[0], []).append(file)
    if faults and not tracks and not (folder / LOG_FILE).exists():
        raise faults[paths[0]]
    for path, fault in faults.items():
        if path.is_file() and path.stat().st_size <= _BARELY_BEGUN_BYTES:
            warn(f"{path} broke off before anything was in it, and is left out.")
        else:
            warn(f"{fault} Until then it is left out.")
    for missing in _missing_parts(paths):
        warn(f"{folder / missing} is missing. The parts that follow it are used.")
    return [replace(first, later_parts=tuple(rest)) for first, *rest in tracks.values()]


def _media_files(folder: Path) -> list[Path]:
    paths = (path for path in folder.glob("*.mkv") if not path.name.startswith("."))
    return sorted(paths, key=_track_and_part)


def _missing_parts(paths: list[Path]) -> list[str]:
    """Returns the name of the last part in each run of missing ones."""
    found = list(map(_track_and_part, paths))
    before = ((track, part - 1) for track, part in found if part > 1)
    return [media_name(*each) for each in before if each not in found]


def _track_and_part(path: Path) -> tuple[str, int]:
    track, _, part = path.stem.rpartition(_PART)
    return (track, int(part)) if track and part.isdecimal() else (path.stem, 1)


def check_format(folder: Path, warn: Warn = lambda _: None) -> None:
    """A recording with no manifest was put together by hand, in the first format."""
    if (manifest := folder / MANIFEST_FILE).exists():
        try:
            read_toml(manifest)
        except UnknownFormat:
            raise
        except BadInput:
            warn(f"{manifest} is damaged. The recording is read as format {FORMAT_VERSION}.")


@dataclass(frozen=True)
class Recorder:
    folder: Path
    log: TextIO

    def write(self, line: Mapping[str, Any]) -> None:
        with _writing_to(self.folder):
            self.log.write(log_line(line))
            self.log.flush()  # A crash then costs no finished line.


def check_destination(folder: Path, table: Storable | None) -> None:
    """Raises BadInput unless a recording would overwrite nothing in `folder`."""
    with _writing_to(folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            problem = "something is there already. Give --out a new or empty folder."
            raise BadInput(folder, problem, "out_taken")
        for key, own in table.folders.items() if table else ():
            if folder.resolve().is_relative_to(own.resolve()):
                raise BadInput(folder, f"this is inside the {key} folder. Give --out another one.")


def lay_out(folder: Path, table: Storable, **facts: object) -> None:
    """Writes all but the log, the picture and the sound. `facts` go in the manifest.

    What is there stays: a game may go on in a folder that has lost only its manifest.
    """
    disk.make_private(folder)
    manifest = tomli_w.dumps({VERSION_KEY: FORMAT_VERSION, **facts})
    for name, text in {MANIFEST_FILE: manifest, **table.as_files()}.items():
        with suppress(FileExistsError), (folder / name).open("xb") as file:
            file.write(text.encode())
    for key in table.folders:
        (folder / key).mkdir(exist_ok=True)
    copy_in(folder, table.copies)


def is_judged(log: Iterable[Mapping[str, Any]]) -> bool:
    """The referee begins each log of its own with the senses, and ends it with the state."""
    return any(line.get("type") in ("senses", "state") for line in log)


def log_line(line: Mapping[str, Any]) -> str:
    return json.dumps(line, ensure_ascii=False) + "\n"


def append_to_log(log: Path, lines: Iterable[Mapping[str, Any]]) -> None:
    """Ends the log with a whole line, and then appends in one write. Raises OSError."""
    end_with_a_whole_line(log)
    with log.open("ab") as file:
        file.write("".join(map(log_line, lines)).encode())


def end_with_a_whole_line(log: Path) -> None:
    """Moves a line that a crash cut off to a file beside the log. Raises OSError or BadInput."""
    text = log.read_bytes() if log.exists() else b""
    if text.startswith(UTF16_MARKS):
        raise BadInput(log, "the log is UTF-16, so nothing can be added. Save it as UTF-8.")
    if not (rest := text[max(text.rfind(b"\n"), text.rfind(b"\r")) + 1 :]):
        return
    try:
        json.loads(rest.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        with log.with_name(CUT_OFF_FILE).open("ab") as aside:
            aside.write(rest + b"\n")
        disk.shorten(log, len(text) - len(rest))
    else:
        with log.open("ab") as file:
            file.write(b"\n")


@contextmanager
def record(
    folder: Path, table: Storable, tracks: Mapping[str, MediaFile], watch: Watch = lambda _: None
) -> Iterator[Recorder]:
    """Starts a recording in a new or empty folder. See `copy_to_matroska` for `watch`."""
    check_destination(folder, table)
    with _writing_to(folder):
        was_there = folder.exists()
        disk.make_private(folder)
        log = (folder / LOG_FILE).open("x", encoding="utf-8", newline="\n")  # Only one referee can.
    try:
        with _writing_to(folder):
            pin_if_named_by_date(folder)
            lay_out(folder, table)
            for track, file in tracks.items():
                for count, part in enumerate(file.parts, start=1):
                    copy_to_matroska(part, folder / media_name(track, count), watch)
    except BaseException:  # Half a copy is of no use, and would stand in the next try's way.
        log.close()
        discard(folder, keeps_folder=was_there)
        raise
    try:
        yield Recorder(folder, log)
    finally:
        with suppress(OSError):  # A write has failed, and has said so.
            log.close()


def note_video(folder: Path, name: str) -> None:
    """Adds to a new recording's manifest the name of the video that it was made from."""
    with _writing_to(folder), (folder / MANIFEST_FILE).open("ab") as manifest:
        manifest.write(tomli_w.dumps({VIDEO_KEY: name}).encode(errors="replace"))


def replace_calls(folder: Path, table: Storable, log: Iterable[Mapping[str, Any]]) -> None:
    """Gives a recording another table file and log. If either fails, it keeps both as they were."""
    texts = {LOG_FILE: "".join(map(log_line, log)), TABLE_FILE: table.as_files()[TABLE_FILE]}
    with _writing_to(folder):
        disk.write_together(folder, {name: text.encode() for name, text in texts.items()})


def discard(folder: Path, keeps_folder: bool) -> None:
    """A recording that was only just begun in a new or empty folder is taken out of it again."""
    with suppress(OSError):
        delete_own_files(folder)
    if not keeps_folder:
        disk.delete_if_empty(folder)


@contextmanager
def _writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        problem = f"the recording cannot be written ({error.strerror}). Give --out another place."
        raise BadInput(folder, problem) from None
