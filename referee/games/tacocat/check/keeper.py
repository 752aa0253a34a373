"""Runs one check at a time for a session, and keeps each whole one among the recordings."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from referee.devices.device_set import DeviceSet
from referee.devices.feed import Listener
from referee.errors import BadInput, Warn
from referee.game import AnyGame
from referee.games.tacocat.check import cues
from referee.games.tacocat.check.live import LiveCheck
from referee.live.recorder import DISK_FULL, FAILED, LiveRecorder, is_disk_full
from referee.storage import disk
from referee.storage.game_files import CHECK_FILE
from referee.storage.recording_store import RecordingStore


class CheckKeeper:
    """The latest check had this `result`, and is `kept_as` the recording of that name, if any.

    It is filmed in a hidden folder, so one that is stopped, or that a crash ends, leaves nothing.
    """

    def __init__(
        self, devices: DeviceSet, store: RecordingStore, may_film: Callable[[], bool], warn: Warn
    ) -> None:
        self._devices, self._store, self._may_film, self._warn = devices, store, may_film, warn
        self.running: LiveCheck | None = None
        self.result: dict[str, Any] | None = None
        self.kept_as: str | None = None
        self._staging = ExitStack()
        self._displaced: Listener | None = None

    def begin(self, game: AnyGame, sound: Callable[[str | None], None]) -> None:
        """A game that has the devices gets nothing from them until the check is over."""
        self.stop()
        check = LiveCheck(game, self._devices, sound, self._warn)
        self._displaced, self.result, self.kept_as = self._devices.listener, None, None
        check.begin(self._recorder(game))
        self.running = check

    def stop(self) -> None:
        """Raises what has stopped the check's thread."""
        if (check := self.running) is None:
            return
        with self._staging:
            check.end()
            self._devices.listener = self._displaced
            self._devices.play_files()
            if check.result and check.recorder and self._may_film():
                self.kept_as = self._keep(check.recorder, cues.as_toml(check.rounds))
            self.result, self.running = check.result, None
        if check.failure:
            raise check.failure

    def _recorder(self, game: AnyGame) -> LiveRecorder | None:
        if not self._may_film() or is_disk_full(self._store.folder):
            return None
        try:
            folder = self._staging.enter_context(self._store.staging_folder())
        except BadInput as error:
            self._warn(f"{error} The check is not kept.")
            return None
        return LiveRecorder(folder, game.table, len(self._devices.cameras), self._warn)

    def _keep(self, recorder: LiveRecorder, truth: str) -> str | None:
        if recorder.state in (DISK_FULL, FAILED):
            return None
        folder = recorder.folder
        try:
            with disk.failure_as_bad_input(self._store.folder, "the cues cannot be written"):
                disk.write(folder, folder / CHECK_FILE, truth.encode())
            return self._store.take_in(folder).name
        except BadInput as error:
            self._warn(f"{error} The check is not kept.")
            return None
