"""The recordings in the user's data folder: listing, pinning, deleting, and the quota."""

import json
import shutil
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import filelock

from referee.errors import BadInput, read_text
from referee.recording import LOG_FILE, MANIFEST_FILE, TABLE_FILE

GIGABYTE = 10**9
PIN_FILE, _LOCK_FILE = "pinned", ".in-use"
_NAME_FORMAT = "%Y-%m-%d_%H-%M-%S"


@dataclass(frozen=True)
class Entry:
    """`started` is in ISO 8601. A game that `can_resume` broke off with no winner."""

    name: str
    started: str
    players: tuple[str, ...]
    seconds: float
    bytes: int
    winner: str | None
    pinned: bool
    can_resume: bool


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Keeps other referees from writing or deleting it. The system lets go after a crash."""
    lock = filelock.FileLock(folder / _LOCK_FILE, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise _in_use(folder) from None
    try:
        yield
    finally:
        lock.release()


def is_in_use(folder: Path) -> bool:
    try:
        if (folder / _LOCK_FILE).exists():
            with claim(folder):
                return False
    except BadInput:
        return True
    except OSError:
        return False
    return False


def require_not_in_use(folder: Path) -> None:
    if is_in_use(folder):
        raise _in_use(folder)


def _in_use(folder: Path) -> BadInput:
    return BadInput(folder, "this game is being recorded now. End it first.")


def describe(folder: Path) -> Entry:
    """As far as it can be read: a damaged recording must still be listed, to be deleted."""
    players = _toml(folder / TABLE_FILE).get("players")
    seconds, winner, has_begun, has_ended = 0.0, None, False, False
    for line in _lines(folder / LOG_FILE):
        kind, t = line.get("type"), line.get("t")
        seconds = max(seconds, t) if isinstance(t, int | float) else seconds
        has_begun, has_ended = (
            has_begun or kind in ("flip", "word", "slap"),
            has_ended or kind == "end",
        )
        if kind == "wins" or (kind == "cancelled" and line.get("ruling") == "wins"):
            winner = str(line.get("player")) if kind == "wins" else None
    started = _toml(folder / MANIFEST_FILE).get("started")
    if not isinstance(started, datetime):
        started = datetime.fromtimestamp(folder.stat().st_mtime)
    return Entry(
        folder.name,
        started.astimezone().isoformat(timespec="seconds"),
        tuple(map(str, players)) if isinstance(players, list) else (),
        round(seconds, 1),
        sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()),
        winner,
        (folder / PIN_FILE).exists(),
        has_begun and not has_ended and winner is None and not is_in_use(folder),
    )


class Shelf:
    """Only folders with a recording's manifest count. Anything else in there is left alone."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def entries(self) -> list[Entry]:
        """Newest first."""
        entries = []
        for manifest in self.folder.glob(f"*/{MANIFEST_FILE}"):
            with suppress(OSError):  # deleted meanwhile
                entries += [] if manifest.parent.is_symlink() else [describe(manifest.parent)]
        return sorted(entries, key=lambda e: (datetime.fromisoformat(e.started), e.name))[::-1]

    def new_folder(self) -> Path:
        name, count = datetime.now().strftime(_NAME_FORMAT), 1
        folder = self.folder / name
        while folder.exists():
            count += 1
            folder = self.folder / f"{name}_{count}"
        return folder

    def find(self, name: str) -> Path:
        folders = (manifest.parent for manifest in self.folder.glob(f"*/{MANIFEST_FILE}"))
        found = next((each for each in folders if each.name == name), None)
        if found is None:
            raise BadInput(self.folder, f'no recording is named "{name}". Run referee recordings.')
        return found

    def pin(self, name: str, is_pinned: bool) -> None:
        pin = self.find(name) / PIN_FILE
        try:
            pin.touch() if is_pinned else pin.unlink(missing_ok=True)
        except OSError as error:
            raise BadInput(pin.parent, f"the pin cannot be changed ({error.strerror}).") from None

    def delete(self, name: str) -> None:
        folder = self.find(name)
        if (folder / PIN_FILE).exists():
            raise BadInput(folder, "this game is pinned. Unpin it first.")
        require_not_in_use(folder)
        try:
            for film in folder.glob("*.mkv"):  # if one is open elsewhere, the game stays listed
                film.unlink()
            shutil.rmtree(folder)
        except OSError as error:
            problem = f"it cannot be deleted ({error.strerror or error}). Close what has it open."
            raise BadInput(folder, problem) from None

    def keep_within(self, quota_bytes: float) -> list[Entry]:
        """Deletes the oldest and returns them. It spares the pinned, and the latest game."""
        entries, deleted = self.entries(), []
        used = sum(entry.bytes for entry in entries)
        for entry in entries[:0:-1]:
            if used > quota_bytes:
                with suppress(BadInput):
                    self.delete(entry.name)
                    deleted.append(entry)
                    used -= entry.bytes
        return deleted


def _toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except (BadInput, tomllib.TOMLDecodeError):
        return {}


def _lines(log: Path) -> Iterator[dict[str, Any]]:
    with suppress(BadInput):
        for text in read_text(log).split("\n"):
            with suppress(ValueError):
                if isinstance(line := json.loads(text), dict):
                    yield line
