"""Keeps two referees from changing the same thing at once. The system unlocks after a crash."""

import errno
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import filelock

from referee.errors import BadInput
from referee.storage.disk import PRIVATE
from referee.storage.game_files import LOCK_FILE

_LISTING_S = 0.5  # A referee that only lists the games holds each lock for a moment.
_DATA_LOCK_FILE, _LONGEST_CHANGE_S = ".lock", 30.0


def changing(data_folder: Path) -> AbstractContextManager[object]:
    """One referee at a time reads what is in the data folder and changes it. Raises OSError."""
    data_folder.mkdir(PRIVATE, parents=True, exist_ok=True)
    try:
        return filelock.FileLock(data_folder / _DATA_LOCK_FILE).acquire(_LONGEST_CHANGE_S)
    except filelock.Timeout:
        raise OSError(errno.EBUSY, "another referee is changing it") from None


def claim(folder: Path, timeout_s: float = _LISTING_S) -> AbstractContextManager[object]:
    """No other referee can write or delete this recording meanwhile."""
    try:
        return filelock.FileLock(folder / LOCK_FILE, thread_local=False).acquire(timeout_s)
    except filelock.Timeout:
        raise _in_use(folder) from None


def is_in_use(folder: Path) -> bool:
    try:
        with claim(folder, timeout_s=0) if (folder / LOCK_FILE).exists() else nullcontext():
            return False
    except BadInput:
        return True
    except OSError:
        return False


def require_not_in_use(folder: Path) -> None:
    if is_in_use(folder):
        raise _in_use(folder)


def _in_use(folder: Path) -> BadInput:
    return BadInput(folder, "this game is being recorded now. End it first.", "in_use")
