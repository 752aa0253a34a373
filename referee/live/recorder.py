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
from referee.devices.feed import FeedItem
from referee.errors import BadInput, Warn
from referee.live.inbox import Inbox
from referee.live.track_writer import PICTURE_BITS_A_SECOND, TrackWriter
from referee.recording.folder import Storable, end_with_a_whole_line, lay_out, log_line
from referee.storage import disk
from referee.storage.entry import SCORE_ONLY_KEY
from referee.storage.game_files import LOG_FILE, MANIFEST_FILE, own_and_other_files
from referee.storage.locks import claim
from vision.frame import Frame

ON, PATCHY, DISK_FULL, FAILED = "on", "patchy", "disk_full", "failed"
SPARE_BYTES = 200_000_000  # This is left for the log, and for the rest of the computer.
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
_WAITING_S, _WAITING_BYTES = 1.25, 210_000_000  # A crash would lose these frames.
_SLOWEST_FRAME_S = 0.1  # A longer step is a break.
_PRESSED_SHARE = 0.2
_PATCHY_FOR_S = 10.0
_CHECK_EVERY_S = 1.0
_ROOM_TO_GO_ON_BYTES = SPARE_BYTES + 50_000_000  # Less would stop again within a minute.
_FIRST_RETRY_S, _LAST_RETRY_S = 2.0, 60.0


def is_disk_full(folder: Path, least_bytes: int = SPARE_BYTES) -> bool:
    """A disk that is nearly full counts too. The folder need not be there yet."""
    for place in (folder, *folder.absolute().parents):
        with suppress(OSError):
            return shutil.disk_usage(place).free < least_bytes
    return False


class LiveRecorder:
    """Starts a recording in `folder`, or goes on with the one that is there.

    Lines that the disk refuses are kept, and are written as soon as it takes them. Filming then
    goes on too, in new parts. Unless it `films`, only the log is kept, to resume after a crash.
    """

    def __init__(
        self, folder: Path, table: Storable, cameras: int, warn: Warn, films: bool = True
    ) -> None:
        self.folder, self.films, self._warn, self._cameras = folder, films, warn, max(cameras, 1)
        self._table, self._started = table, datetime.now().astimezone().replace(microsecond=0)
        self._inbox: Inbox[tuple[str, FeedItem | None]] = Inbox(1.0)
        self._frame_times: dict[str, float] = {}
        self._held, self._unwritten = ExitStack(), bytearray()
        self._log: BinaryIO | None = None
        self._log_lock = threading.RLock()
        self._stopped_by: str | None = None
        self._retry_at, self._retry_after_s = 0.0, _FIRST_RETRY_S
        try:
            self._open()
        except OSError as error:
            self._stop(error)
        self._thread = threading.Thread(target=self._write_tracks, name="recorder", daemon=True)
        self._thread.start()

    @property
    def has_begun(self) -> bool:
        return self._log is not None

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

    def add(self, track: str, item: FeedItem, waits: bool) -> None:
        if self.films and not self._stopped_by:
            share = self._inbox_share(track, item) if isinstance(item, Frame) else 0.0
            self._inbox.put((track, item), share, waits)

    def write(self, line: Mapping[str, Any]) -> None:
        with self._log_lock:
            self._unwritten += log_line(line).encode()
            self._flush_log()

    def close(self) -> None:
        self._inbox.put(("", None))
        self._thread.join()
        with suppress(OSError, BadInput):
            self._open()
        self._flush_log()
        with suppress(OSError), self._held:
            if self._log and self._unwritten:
                self._warn(f"The log in {self.folder} lacks the end of the game.")
                end_with_a_whole_line(self.folder / LOG_FILE)

    def _open(self) -> None:
        """Raises OSError, or BadInput if another referee has the folder."""
        if self._log:
            return
        with ExitStack() as held:
            disk.make_private(self.folder)
            held.enter_context(claim(self.folder))
            if not (self.folder / MANIFEST_FILE).exists():
                self._lay_out()
            end_with_a_whole_line(self.folder / LOG_FILE)
            self._log = held.enter_context((self.folder / LOG_FILE).open("ab", buffering=0))
            self._held = held.pop_all()

    def _lay_out(self) -> None:
        """Half a table would be listed as a recording, and could not be opened."""
        before = set(disk.walk(self.folder))
        facts = {} if self.films else {SCORE_ONLY_KEY: True}
        try:
            lay_out(self.folder, self._table, started=self._started, **facts)
        except OSError:
            disk.delete(self.folder, set(own_and_other_files(self.folder)[0]) - before)
            raise

    def _inbox_share(self, track: str, frame: Frame) -> float:
        """Returns the frame's share of the inbox, which outlasts the same stall at any rate."""
        seconds = min(frame.t - self._frame_times.get(track, frame.t), _SLOWEST_FRAME_S)
        self._frame_times[track] = frame.t
        return max(seconds / _WAITING_S / self._cameras, frame.image.nbytes / _WAITING_BYTES)

    def _flush_log(self) -> None:
        try:
            while self._log and not self._log.closed and self._unwritten:
                del self._unwritten[: self._log.write(bytes(self._unwritten))]
        except OSError as error:
            self._stop(error)

    def _write_tracks(self) -> None:
        writers: dict[str, TrackWriter] = {}
        check_at, bits = 0.0, PICTURE_BITS_A_SECOND // self._cameras
        while (entry := self._inbox.take(_CHECK_EVERY_S)) is None or entry[0]:
            try:
                if self._stopped_by:
                    _close_all(writers)
                    self._go_on_if_there_is_room()
                elif entry and (item := entry[1]):
                    if now() >= check_at:
                        check_at = now() + _CHECK_EVERY_S
                        if is_disk_full(self.folder):
                            raise OSError(errno.ENOSPC, "the disk is full")
                    if (track := entry[0]) not in writers:
                        writers[track] = TrackWriter(self.folder, track, bits)
                    writers[track].add(item)
            except Exception as error:  # Not even a fault of the encoder may stop the game.
                self._stop(error)
        self._inbox.shut()
        _close_all(writers)

    def _go_on_if_there_is_room(self) -> None:
        """A disk may refuse what it seems to have room for, so each try waits longer."""
        is_due = self._stopped_by == DISK_FULL and now() >= self._retry_at
        if not is_due or is_disk_full(self.folder, _ROOM_TO_GO_ON_BYTES):
            return
        self._retry_after_s = min(2 * self._retry_after_s, _LAST_RETRY_S)
        self._retry_at = now() + self._retry_after_s
        with self._log_lock:
            self._open()
            self._flush_log()
            if not self._unwritten:
                self._stopped_by = None
                self._warn(f"There is room again, and the recording in {self.folder} goes on.")

    def _stop(self, error: Exception) -> None:
        if self._stopped_by:
            return
        is_full = getattr(error, "errno", None) in _NO_ROOM or is_disk_full(self.folder)
        self._retry_at = now() + self._retry_after_s
        self._stopped_by = DISK_FULL if is_full else FAILED
        cause = "the disk is full" if is_full else error
        self._warn(f"The recording in {self.folder} has stopped: {cause}. The game goes on.")


def _close_all(writers: dict[str, TrackWriter]) -> None:
    while writers:
        writers.popitem()[1].close()
