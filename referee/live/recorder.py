"""Writes a recording as the game goes. Whatever happens to the disk, the game goes on."""

import errno
import shutil
import threading
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO

from referee.devices.clock import now
from referee.devices.feed import Item
from referee.errors import BadInput, Warn
from referee.live.films import PICTURE_BITS_A_SECOND, Film
from referee.live.inbox import Inbox
from referee.recording import (
    LOG_FILE,
    MANIFEST_FILE,
    Storable,
    end_with_a_whole_line,
    lay_out,
    log_line,
)
from referee.storage.locks import claim
from vision.frame import Frame

ON, PATCHY, DISK_FULL, FAILED = "on", "patchy", "disk_full", "failed"
SPARE_BYTES = 200_000_000  # left for the log, and for the rest of the computer
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
_WAITING_S, _WAITING_BYTES = 1.25, 210_000_000  # of frames, which a crash would lose
_SLOWEST_FRAME_S = 0.1  # a longer step is a break
_PRESSED_SHARE = 0.2
_PATCHY_FOR_S = 10.0
_CHECK_EVERY_S = 1.0


def is_disk_full(folder: Path) -> bool:
    """Or nearly so. The folder need not be there yet."""
    for place in (folder, *folder.absolute().parents):
        with suppress(OSError):
            return shutil.disk_usage(place).free < SPARE_BYTES
    return False


class LiveRecorder:
    """Starts a recording in `folder`, or goes on with the one that is there.

    Lines that the disk refuses are kept, and are written as soon as it takes them.
    """

    def __init__(self, folder: Path, table: Storable, cameras: int, warn: Warn) -> None:
        self.folder, self._warn, self._cameras = folder, warn, max(cameras, 1)
        self._inbox: Inbox[tuple[str, Item | None]] = Inbox(1.0)
        self._frame_times: dict[str, float] = {}
        self._held, self._unwritten = ExitStack(), bytearray()
        self._log: BinaryIO | None = None
        self._stopped_by: str | None = None
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._held.enter_context(claim(folder))
            if not (folder / MANIFEST_FILE).exists():
                self._lay_out(table)
            end_with_a_whole_line(folder / LOG_FILE)
            self._log = self._held.enter_context((folder / LOG_FILE).open("ab", buffering=0))
        except OSError as error:
            self._stop(error)
        except BadInput:
            self._held.close()
            raise
        self.has_begun = self._log is not None
        self._thread = threading.Thread(target=self._film, name="recorder", daemon=True)
        self._thread.start()

    @property
    def state(self) -> str:
        is_patchy = now() - self._inbox.skipped_at < _PATCHY_FOR_S
        return self._stopped_by or (PATCHY if is_patchy else ON)

    @property
    def is_pressed(self) -> bool:
        return not self._stopped_by and self._inbox.fullness > _PRESSED_SHARE

    @property
    def skipped_frames(self) -> int:
        return self._inbox.skipped

    def add(self, track: str, item: Item, waits: bool) -> None:
        if not self._stopped_by:
            share = self._share_of(track, item) if isinstance(item, Frame) else 0.0
            self._inbox.put((track, item), share, waits)

    def write(self, line: Mapping[str, Any]) -> None:
        if self._log:
            self._unwritten += log_line(line).encode()
            self._catch_up()

    def close(self) -> None:
        self._inbox.put(("", None))
        self._thread.join()
        self._catch_up()
        self._log = None
        with suppress(OSError), self._held:
            if self._unwritten:
                self._warn(f"The log in {self.folder} lacks the end of the game.")
                end_with_a_whole_line(self.folder / LOG_FILE)

    def _lay_out(self, table: Storable) -> None:
        """Half a table would be listed as a recording, and could not be opened."""
        before = set(self.folder.iterdir())
        try:
            lay_out(self.folder, table, started=datetime.now().astimezone().replace(microsecond=0))
        except OSError:
            for path in set(self.folder.iterdir()) - before:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
            raise

    def _share_of(self, track: str, frame: Frame) -> float:
        """Of the inbox, which rides out the same stall at any frame rate."""
        seconds = min(frame.t - self._frame_times.get(track, frame.t), _SLOWEST_FRAME_S)
        self._frame_times[track] = frame.t
        return max(seconds / _WAITING_S / self._cameras, frame.image.nbytes / _WAITING_BYTES)

    def _catch_up(self) -> None:
        try:
            while self._log and self._unwritten:
                del self._unwritten[: self._log.write(bytes(self._unwritten))]
        except OSError as error:
            self._stop(error)

    def _film(self) -> None:
        films: dict[str, Film] = {}
        check_at, bits = 0.0, PICTURE_BITS_A_SECOND // self._cameras
        try:
            while not self._stopped_by and (entry := self._inbox.take()) and (item := entry[1]):
                if now() >= check_at:
                    check_at = now() + _CHECK_EVERY_S
                    if is_disk_full(self.folder):
                        raise OSError(errno.ENOSPC, "the disk is full")
                if (track := entry[0]) not in films:
                    films[track] = Film(self.folder, track, bits)
                films[track].add(item)
        except Exception as error:  # not even a fault of the encoder may stop the game
            self._stop(error)
        finally:
            self._inbox.shut()
            for film in films.values():
                film.close()

    def _stop(self, error: Exception) -> None:
        if self._stopped_by:
            return
        is_full = getattr(error, "errno", None) in _NO_ROOM or is_disk_full(self.folder)
        self._stopped_by = DISK_FULL if is_full else FAILED
        cause = "the disk is full" if is_full else error
        self._warn(f"The recording in {self.folder} has stopped: {cause}. The game goes on.")
