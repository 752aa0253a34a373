"""What an evening of either game has: devices, settings, sounds and the shelf of recordings."""

import math
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from referee.devices.clock import now
from referee.devices.faults import Fault
from referee.devices.feed import Choice
from referee.devices.microphone import list_microphones
from referee.devices.rig import DeviceOption, Rig
from referee.devices.webcam import list_webcams
from referee.errors import Warn
from referee.live.options import Options
from referee.live.pauses import Pauses
from referee.live.recorder import LiveRecorder, is_disk_full
from referee.live.sounds import Sounds
from referee.recording.folder import Storable
from referee.storage.entry import RecordingEntry, describe, pin_if_named_by_date
from referee.storage.home import Home
from referee.storage.recording_store import GIGABYTE, used_bytes

DEVICE_SETTINGS = frozenset({"cameras", "watch", "microphone", "listen"})
_TIDY_EVERY_S = 60.0


@dataclass(frozen=True)
class Outlets:
    """`tell` takes a line of the game's log. Each is called on any of the game's threads."""

    tell: Callable[[Any], object]
    warn: Warn


class Game(Protocol):
    pauses: Pauses
    recorder: LiveRecorder | None
    is_over: bool
    failure: BaseException | None

    @property
    def has_winner(self) -> bool: ...
    @property
    def is_resting(self) -> bool: ...
    @property
    def is_pressed(self) -> bool:
        """Whether it needs all of the processor just now."""

    @property
    def standing(self) -> Any: ...
    def obey(self, command: Any) -> None: ...
    def end(self, may_resume: bool = False) -> None: ...


G = TypeVar("G", bound=Game)


class Session(ABC, Generic[G]):
    """Change it only under `lock`. It may be read at any time. It `plays` one of the games."""

    plays: str

    def __init__(self, wishes: Options[Any], outlets: Outlets) -> None:
        self._wishes, self._outlets = wishes, outlets
        self.lock = threading.RLock()
        self.home, self.rig, self.sounds = Home(outlets.warn), Rig(), Sounds()
        self.settings = self.home.settings()
        self.game: G | None = None
        self.games = 0
        self.recordings: list[RecordingEntry] = []
        self.is_disk_full = False
        self.webcams: list[Choice] = []
        self.microphones: list[Choice] = []
        self._told: set[Fault] = set()
        self._tidy_at = 0.0

    @abstractmethod
    def stop_practice(self) -> None:
        """Whatever uses the devices before a game."""

    def warn(self, text: str) -> None:
        self._outlets.warn(text)

    @property
    def is_pressed(self) -> bool:
        """Whether other work should wait, so that the game or its recording skips no frame."""
        if (game := self.game) is None or game.is_over:
            return False
        return game.is_pressed or bool(game.recorder and game.recorder.is_pressed)

    def look_for_devices(self) -> None:
        self.webcams, self.microphones = list_webcams(), list_microphones()

    def change_settings(self, changes: Mapping[str, Any]) -> None:
        self.settings = self.settings.changed(changes)
        self.home.settings_file.change(changes)
        if changes.keys() & {"cameras", "watch"}:
            self._wishes = replace(self._wishes, cameras=None)
        if changes.keys() & {"microphone", "listen"}:
            self._wishes = replace(self._wishes, microphone=None, is_deaf=False)
        if changes.keys() & DEVICE_SETTINGS:
            self.stop_practice()
            self._open_devices()
        if "quota_gb" in changes:
            self.tidy()

    def back_to_set_up(self) -> None:
        self._end_game()
        self.game = None
        self.rig.play_files()
        self.tidy()

    def tend(self) -> None:
        """Call this several times a second. It raises what has stopped a game's thread."""
        with self.lock:
            if self.game and self.game.failure:
                raise self.game.failure
            self._tend_practice()
            self._tell_of_faults()
            if now() > self._tidy_at and not self.is_pressed:
                self.tidy()

    def tidy(self) -> None:
        """Keep the recordings within the quota that is on disk now, and list them afresh."""
        shelf, saved = self.home.recordings, self.home.settings()
        self.settings = replace(self.settings, record=saved.record, quota_gb=saved.quota_gb)
        entries = shelf.drop_scores(shelf.entries())
        if used_bytes(entries) > self._quota_bytes():
            for entry in shelf.keep_within(self._quota_bytes):
                self.warn(f"The recording {entry.name} was deleted, to keep to the quota.")
            entries = shelf.entries()
        self.recordings, self._tidy_at = entries, now() + _TIDY_EVERY_S
        self.is_disk_full = is_disk_full(shelf.folder)

    def close(self) -> None:
        """A game that has no winner yet can be resumed."""
        with self.lock:
            self.stop_practice()
            self._end_game(may_resume=self.game is not None and not self.game.has_winner)
            self.home.recordings.drop_scores(self.home.recordings.entries())
            self.rig.close()
            self.sounds.loudspeaker.close()

    @abstractmethod
    def _tend_practice(self) -> None: ...

    def _open(self) -> None:
        self.look_for_devices()
        self._open_devices()
        self.tidy()

    def _quota_bytes(self) -> float:
        quota_gb = self.home.settings_file.agreed_quota_gb()
        return math.inf if quota_gb is None else quota_gb * GIGABYTE

    def _recorder(self, table: Storable, resumes_in: Path | None) -> LiveRecorder | None:
        """A game is filmed only if this page says so, and no other has switched it off since."""
        out = self._wishes.out
        if not (out or self._wishes.records):
            return None
        folder = resumes_in or out or self.home.recordings.new_folder()
        films = folder == out or bool(self.settings.record and self.home.settings().record)
        if resumes_in and describe(resumes_in).is_score_only:
            films = False
        recorder = LiveRecorder(folder, table, len(self.rig.cameras), self.warn, films)
        if out and not resumes_in:
            with suppress(OSError):
                pin_if_named_by_date(out)
        return recorder

    def _has_begun(self, game: G) -> None:
        self.game, self.games = game, self.games + 1
        if game.recorder and game.recorder.folder == self._wishes.out:
            self._wishes = replace(self._wishes, out=None)
        self.tidy()

    def _end_game(self, may_resume: bool = False) -> None:
        if self.game:
            self.game.end(may_resume)

    def _sound(self, cue: str | None) -> None:
        if cue and self.settings.sounds:
            self.sounds.play(cue)

    def _wanted_cameras(self) -> Sequence[DeviceOption]:
        return self.settings.cameras if self._wishes.cameras is None else self._wishes.cameras

    def _open_devices(self) -> None:
        wishes, settings = self._wishes, self.settings
        usual = settings.microphone if settings.listen and not wishes.is_deaf else None
        microphone = usual if wishes.microphone is None else wishes.microphone
        self.rig.use(self._wanted_cameras(), microphone)
        self.rig.play_files()

    def _tell_of_faults(self) -> None:
        faults = {feed.fault for feed in self.rig.feeds} | {self.sounds.loudspeaker.fault}
        current = set(filter(None, faults))
        for fault in current - self._told:
            self.warn(str(fault))
        self._told = current
