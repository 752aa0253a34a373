"""Keeps two referees from changing the same thing at once. The system unlocks after a crash."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from referee.errors import BadInput
from referee.storage.disk import PRIVATE
from referee.storage.game_files import LOCK_FILE

_GLANCE_S = 0.5  # A referee that only lists the games holds each lock for a moment.
_DATA_LOCK_FILE, _LONGEST_CHANGE_S = ".lock", 30.0


@contextmanager
def changing(data_folder: Path) -> Iterator[None]:
    """One referee at a time reads what is in the data folder and changes it. Raises OSError."""
    data_folder.mkdir(PRIVATE, parents=True, exist_ok=True)
    lock = filelock.FileLock(data_folder / _DATA_LOCK_FILE)
    try:
        lock.acquire(timeout=_LONGEST_CHANGE_S)
    except filelock.Timeout:
        raise OSError(errno.EBUSY, "another referee is changing it") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def claim(folder: Path, patience: float = _GLANCE_S) -> Iterator[None]:
    """No other referee can write or delete this recording meanwhile."""
    lock = filelock.FileLock(folder / LOCK_FILE, thread_local=False)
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
        if (folder / LOCK_FILE).exists():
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
