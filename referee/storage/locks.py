"""Keeps two referees from changing the same thing at once. The system unlocks after a crash."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from referee.errors import BadInput

LOCK_FILE = ".in-use"
_GLANCE_S = 0.5  # a referee that only lists the games holds each lock for a moment


@contextmanager
def claim(folder: Path, patience: float = _GLANCE_S) -> Iterator[None]:
    """Keeps other referees from writing or deleting it. The system lets go after a crash."""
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
