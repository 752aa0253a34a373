"""The recordings in the user's data folder: listing, pinning, deleting, and the quota."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

import filelock

from referee.errors import BadInput
from referee.limits import MOST_SECONDS
from referee.log_file import readable_lines
from referee.recording import LOG_FILE, MANIFEST_FILE, TABLE_FILE
from referee.table_keys import TABOO, TACOCAT
from referee.toml_file import read_toml

_REMEMBERED_LOGS = 4096
GIGABYTE = 10**9
PIN_FILE, _LOCK_FILE = "pinned", ".in-use"
_NAME_FORMAT = "%Y-%m-%d_%H-%M-%S"
_GLANCE_S = 0.5  # a referee that only lists the games holds each lock for a moment


@dataclass(frozen=True)
class Entry:
    """`started` is in ISO 8601. A game that `can_resume` broke off with no winner.

    In Taboo the `players` are in `teams`, and the `winner` is one of those.
    """

    name: str
    started: str
    players: tuple[str, ...]
    seconds: float
    bytes: int
    winner: str | None
    pinned: bool
    can_resume: bool
    game: str
    teams: dict[str, tuple[str, ...]]


@contextmanager
def claim(folder: Path, patience: float = _GLANCE_S) -> Iterator[None]:
    """Keeps other referees from writing or deleting it. The system lets go after a crash."""
    lock = filelock.FileLock(folder / _LOCK_FILE, thread_local=False)
    try:
        lock.acquire(timeout=patience)
    except filelock.Timeout:
        raise _in_use(folder) from None
    try:
        yield
    finally:
        lock.release()


def is_in_use(folder: Path) -> bool:
    try:
        if (folder / _LOCK_FILE).exists():
            with claim(folder, patience=0):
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
    table = _toml(folder / TABLE_FILE)
    listed = table["teams"] if isinstance(table.get("teams"), dict) else {}
    teams = {team: _names(players) for team, players in listed.items()}
    seconds, winner, is_unfinished = _outcome(folder / LOG_FILE, _stamp(folder / LOG_FILE))
    started = _toml(folder / MANIFEST_FILE).get("started")
    if not isinstance(started, datetime):
        started = datetime.fromtimestamp(folder.stat().st_mtime)
    return Entry(
        folder.name,
        started.astimezone().isoformat(timespec="seconds"),
        sum(teams.values(), _names(table.get("players"))),
        round(seconds, 1),
        sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()),
        winner,
        (folder / PIN_FILE).exists(),
        is_unfinished and not is_in_use(folder),
        TABOO if table.get("game") == TABOO else TACOCAT,
        teams,
    )


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_size, facts.st_mtime_ns


@lru_cache(_REMEMBERED_LOGS)
def _outcome(log: Path, _stamp: object) -> tuple[float, str | None, bool]:
    """The shelf is listed in mid-game too, when reading every log again would cost frames."""
    seconds, winner, has_begun, has_ended = 0.0, None, False, False
    for line in readable_lines(log):
        kind, t = line.get("type"), line.get("t")
        if isinstance(t, int | float) and seconds < t <= MOST_SECONDS:
            seconds = t
        has_begun, has_ended = (
            has_begun or kind in ("flip", "word", "slap", "start_turn"),
            has_ended or kind == "end",
        )
        if kind == "wins" or (kind == "cancelled" and line.get("ruling") == "wins"):
            winner = str(line.get("player", line.get("team"))) if kind == "wins" else None
    return seconds, winner, has_begun and not has_ended and winner is None


def _names(listed: object) -> tuple[str, ...]:
    return tuple(map(str, listed)) if isinstance(listed, list) else ()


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
        """It is made now, so that another referee cannot choose the same in this second."""
        name, count = datetime.now().strftime(_NAME_FORMAT), 1
        folder = self.folder / name
        with suppress(OSError):  # whoever writes there will say what is wrong
            self.folder.mkdir(parents=True, exist_ok=True)
            while not _is_newly_made(folder):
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


def _is_newly_made(folder: Path) -> bool:
    try:
        folder.mkdir()
    except FileExistsError:
        return False
    return True


def _toml(path: Path) -> dict[str, Any]:
    try:
        return read_toml(path)
    except BadInput:
        return {}


logged = readable_lines
