"""Writes a recording as the game goes. Whatever happens to the disk, the game goes on."""

import errno
import json
import shutil
import threading
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import av

from referee.devices.clock import now
from referee.devices.feed import Item
from referee.errors import Warn
from referee.live.films import PICTURE_BITS_A_SECOND, Film
from referee.live.inbox import Inbox
from referee.live.shelf import claim
from referee.recording import LOG_FILE, MANIFEST_FILE, lay_out, log_line
from referee.table import Table
from vision.frame import Frame

ON, DISK_FULL, FAILED = "on", "disk_full", "failed"
SPARE_BYTES = 200_000_000  # left for the log, and for the rest of the computer
_WAITING_FRAMES = 30  # a camera. They would be lost in a crash
_CHECK_EVERY_S = 1.0


class LiveRecorder:
    """Starts a recording in `folder`, or goes on with the one that is there."""

    def __init__(self, folder: Path, table: Table, cameras: int, warn: Warn) -> None:
        self.folder, self._warn, self.state = folder, warn, ON
        self._bits = PICTURE_BITS_A_SECOND // max(cameras, 1)
        self._inbox: Inbox[tuple[str, Item | None]] = Inbox(_WAITING_FRAMES * max(cameras, 1))
        self._held, self._log = ExitStack(), None
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._held.enter_context(claim(folder))
            if not (folder / MANIFEST_FILE).exists():
                lay_out(folder, table, started=datetime.now().astimezone().replace(microsecond=0))
            _end_with_a_whole_line(folder / LOG_FILE)
            self._log = self._held.enter_context((folder / LOG_FILE).open("ab", buffering=0))
        except OSError as error:
            self._stop(error.errno, error)
        self._thread = threading.Thread(target=self._film, name="recorder", daemon=True)
        self._thread.start()

    def add(self, track: str, item: Item, waits: bool) -> None:
        if self.state == ON:
            self._inbox.put((track, item), isinstance(item, Frame), waits)

    def write(self, line: Mapping[str, Any]) -> None:
        try:
            unwritten = log_line(line).encode()
            while self._log and unwritten:
                unwritten = unwritten[self._log.write(unwritten) :]
        except OSError as error:
            self._log = None  # a log with a hole in it would fold to other rulings
            self._stop(error.errno, error)

    def close(self) -> None:
        self._inbox.put(("", None))
        self._thread.join()
        self._log = None
        with suppress(OSError):
            self._held.close()

    def _film(self) -> None:
        films: dict[str, Film] = {}
        check_at = 0.0
        try:
            while self.state == ON and (entry := self._inbox.take()) and (item := entry[1]):
                if now() >= check_at:
                    check_at = now() + _CHECK_EVERY_S
                    if shutil.disk_usage(self.folder).free < SPARE_BYTES:
                        raise OSError(errno.ENOSPC, "the disk is full")
                track = entry[0]
                films.setdefault(track, Film(self.folder, track, self._bits)).add(item)
        except (OSError, av.FFmpegError) as error:
            self._stop(error.errno, error)
        finally:
            self._inbox.shut()
            for film in films.values():
                film.close()

    def _stop(self, code: int | None, error: Exception) -> None:
        if self.state != ON:
            return
        self.state = DISK_FULL if code in (errno.ENOSPC, errno.EDQUOT) else FAILED
        cause = "the disk is full" if self.state == DISK_FULL else error
        self._warn(f"The recording in {self.folder} has stopped: {cause}. The game goes on.")


def _end_with_a_whole_line(log: Path) -> None:
    """A crash may have cut off the last one."""
    if not log.exists():
        return
    text = log.read_bytes()
    rest = text[text.rfind(b"\n") + 1 :]
    with log.open("ab") as file:
        try:
            json.loads(rest)
        except ValueError:
            file.truncate(len(text) - len(rest))
        else:
            file.write(b"\n")
