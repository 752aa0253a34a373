"""Lets a second start find the page of the referee that already runs on this data folder."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import filelock

from referee.errors import BadInput
from referee.storage import disk

_LOCK_FILE, _PORT_FILE = ".running.lock", ".running"
_WRITING_S = 0.5  # By then the first of two that start together has written its port.


@contextmanager
def announced(data_folder: Path, port: int) -> Iterator[int]:
    """Gives the port of the first referee, which may be this one. A crash frees the lock."""
    with ExitStack() as held:
        try:
            data_folder.mkdir(disk.PRIVATE, parents=True, exist_ok=True)
            try:
                held.enter_context(filelock.FileLock(data_folder / _LOCK_FILE).acquire(_WRITING_S))
            except filelock.Timeout:
                port = int((data_folder / _PORT_FILE).read_bytes())
            else:
                disk.write(data_folder, data_folder / _PORT_FILE, str(port).encode())
        except (OSError, ValueError, BadInput):  # A referee that can store nothing still plays.
            held.close()
        yield port
