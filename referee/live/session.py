"""A session of any game has its devices, settings, sounds and recordings."""

import math
import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Generic, TypeVar

from audio.dictation.microphones import WITH_SPEAKER
from engine.lines import Line
from referee.devices.clock import now
from referee.devices.device_set import DeviceOption, DeviceSet
from referee.devices.faults import Fault
from referee.devices.feed import DeviceChoice
from referee.devices.microphone import list_microphones
from referee.devices.phones import phone_in
from referee.devices.webcam import list_webcams
from referee.game import AnyGame
from referee.live.announcer import Announcer
from referee.live.game import GameOutput, LiveGame
from referee.live.options import Options
from referee.live.practice_runner import PracticeRunner
from referee.live.recorder import LiveRecorder, is_disk_full
from referee.live.script import Script
from referee.live.sounds import Sounds
from referee.pipeline.resuming import StartingPoint, resumed
from referee.recording.folder import Storable
from referee.registry import Registry
from referee.storage.entry import RecordingEntry, describe, pin_if_named_by_date
from referee.storage.recording_store import GIGABYTE, used_bytes
from referee.storage.remembered_table import RememberedTable
from referee.storage.user_data import UserData

_SOUND_SETTINGS = frozenset({"microphone", "speaker_microphone", "listen"})
DEVICE_SETTINGS = _SOUND_SETTINGS | {"cameras", "watch"}
_TIDY_EVERY_S = 60.0


G = TypeVar("G", bound=LiveGame[Any])


class Session(ABC, Generic[G]):
    """Change it only under `lock`. It may be read at any time. It `plays` one of the games."""

    plays: str
    script_type: type[Script] = Script
    draft: Any
    _table: RememberedTable[Any]

    def __init__(self, games: Registry, options: Options, output: GameOutput) -> None:
        self.games, self._options, self._output = games, options, output
        self.lock, self.warn = threading.RLock(), output.warn
        self.user_data, self.sounds = UserData(output.warn), Sounds()
        self.devices = DeviceSet(options.phones)
        self.settings = self.user_data.settings()
        self.runner = PracticeRunner(self.devices)
        self.announcer = Announcer(
            self.sounds, lambda: self.settings, lambda: self.runner.practice is not None
        )
        self.game: G | None = None
        self.games_begun = 0
        self.is_resumed = False  # Its game was brought back from a recording.
        self.recordings: list[RecordingEntry] = []
        self.is_disk_full = False
        self.webcams: list[DeviceChoice] = []
        self.microphones: list[DeviceChoice] = []
        self._told: set[Fault] = set()
        self._tidy_at = 0.0

    @abstractmethod
    def start(self, table: Any = None) -> None:
        """Without a table it takes the page's draft, and raises SetupError if that is not ready."""

    @abstractmethod
    def start_a_new_group(self) -> None:
        """Forgets who the players were."""

    @abstractmethod
    def _take_over(self, table: Any) -> None:
        """Makes the table of a resumed game the draft for its rematch."""

    @abstractmethod
    def _live_game(self, start: StartingPoint, output: GameOutput) -> G: ...

    @abstractmethod
    def _cue_for(self, line: Line, state: Any) -> str | None:
        """Returns the name of the sound that goes with this line of the log."""

    def _first_commands(self, game: G) -> Sequence[Any]:
        return ()

    def resume(self, folder: Path, start: StartingPoint | None = None) -> None:
        """Raises BadInput."""
        start = start or resumed(self.games, folder, self.warn, self.plays)
        self.stop_practice()
        self._take_over(start.game.table)
        is_film = any(feed.is_file for feed in self.devices.feeds)
        self._begin(start if is_film else start.after_a_break(), folder)

    def stop_practice(self) -> None:
        """Stops whatever uses the devices before a game."""
        self.runner.stop()

    def set_draft(self, draft: Any) -> None:
        """The draft is remembered, unless the command line gave the table."""
        if self._options.table is None:
            self._table.save(self.draft, draft)
        self._use(draft)

    @property
    def options(self) -> Options:
        """Returns those of the command line's options that the page has not overruled."""
        return self._options

    @property
    def people(self) -> tuple[str, ...]:
        """Returns the names that the draft has so far, in an order that could go round a table."""
        return tuple(dict.fromkeys(filter(None, self.draft.round_the_table)))

    @property
    def is_pressed(self) -> bool:
        """Other work should then wait, so that the game or its recording skips no frame."""
        if (game := self.game) is None or game.is_over:
            return False
        return game.is_pressed or bool(game.recorder and game.recorder.is_pressed)

    def look_for_devices(self) -> None:
        self.webcams, self.microphones = list_webcams(), list_microphones()

    def change_settings(self, changes: Mapping[str, Any]) -> None:
        self.settings = self.settings.changed(changes)
        self.user_data.settings_file.change(changes)
        if changes.keys() & {"cameras", "watch"}:
            self._options = replace(self._options, cameras=None)
        if changes.keys() & _SOUND_SETTINGS:
            self._options = replace(self._options, microphones=None, is_deaf=False)
        if changes.keys() & DEVICE_SETTINGS:
            self.stop_practice()
            self._open_devices()
        if "quota_gb" in changes:
            self.tidy()

    def do_without_camera(self) -> None:
        """It holds until a camera is chosen or the game is left, and changes no setting."""
        self._options = replace(self._options, cameras=())
        self.stop_practice()
        self._open_devices()

    def drop_devices(self, changes: Mapping[str, Any]) -> None:
        """A game keeps the devices that it began with, and so does the command line."""
        self.settings = self.settings.changed(changes)
        self.user_data.settings_file.change(changes)
        if self.game is None:
            self.stop_practice()
            self._open_devices()

    def back_to_set_up(self) -> None:
        self._end_game()
        self.game = None
        self._open_devices()
        self.tidy()

    def poll(self) -> None:
        """Call this several times a second. It raises what has stopped a game's thread."""
        with self.lock:
            if self.game and self.game.failure:
                raise self.game.failure
            self._poll_practice()
            self._tell_of_faults()
            self.announcer.poll()
            if now() > self._tidy_at and not self.is_pressed:
                self._make_room()

    def tidy(self) -> None:
        """Keep the recordings within the quota that is on disk now, and list them afresh."""
        self.list_recordings()
        if used_bytes(self.recordings) > self._quota_bytes():
            for entry in self.user_data.recordings.keep_within(self._quota_bytes):
                self.warn(f"The recording {entry.name} was deleted, to keep to the quota.")
            self.list_recordings()

    def list_recordings(self) -> None:
        store, saved = self.user_data.recordings, self.user_data.settings()
        self.settings = replace(self.settings, record=saved.record, quota_gb=saved.quota_gb)
        self.recordings, self._tidy_at = store.drop_scores(store.entries()), now() + _TIDY_EVERY_S
        self.is_disk_full = is_disk_full(store.folder)

    def close(self) -> None:
        """A game that has no winner yet can be resumed."""
        with self.lock:
            self.stop_practice()
            self._end_game(may_resume=self.game is not None and not self.game.has_winner)
            self.user_data.recordings.drop_scores(self.user_data.recordings.entries())
            self.devices.close()
            self.sounds.loudspeaker.close()

    def _poll_practice(self) -> None:
        self.runner.stop_if_done()

    def _use(self, draft: Any) -> None:
        self.draft = draft

    def _open(self) -> None:
        self.look_for_devices()
        self._open_devices()
        self._make_room()

    def _make_room(self) -> None:
        """A session that records nothing needs no room, and an old game may be being watched."""
        if self._options.records:
            self.tidy()
        else:
            self.list_recordings()

    def _quota_bytes(self) -> float:
        quota_gb = self.user_data.settings_file.agreed_quota_gb()
        return math.inf if quota_gb is None else quota_gb * GIGABYTE

    def _is_filming_on(self) -> bool:
        """The table is filmed only if this page says so, and no other has switched it off since."""
        return bool(self.settings.record and self.user_data.settings().record)

    def _recorder(self, table: Storable, resumes_in: Path | None) -> LiveRecorder | None:
        out = self._options.out
        if not (out or self._options.records):
            return None
        folder = resumes_in or out or self.user_data.recordings.new_folder()
        films = folder == out or self._is_filming_on()
        if resumes_in and describe(resumes_in).is_score_only:
            films = False
        recorder = LiveRecorder(folder, table, len(self.devices.cameras), self.warn, films)
        if out and not resumes_in:
            with suppress(OSError):
                pin_if_named_by_date(out)
        return recorder

    def _game_at(self, table: Any) -> AnyGame:
        return self.games[self.plays](table)

    def _begin(
        self, start: StartingPoint, resumes_in: Path | None = None, is_given: bool = False
    ) -> None:
        """A table that `is_given` on the command line has no one to press start on the page."""

        def tell(line: Line) -> None:
            self.announcer.tell(line, self._cue_for(line, start.umpire.state))
            self._output.tell(line)

        self._end_game()
        self.announcer.leave()
        game = self._live_game(start, replace(self._output, tell=tell))
        commands = [*self._first_commands(game), *(start.game.opening if is_given else ())]
        game.begin(self._recorder(start.game.table, resumes_in), commands)
        self.game, self.games_begun = game, self.games_begun + 1
        self.is_resumed = resumes_in is not None
        self.announcer.attend(game, self.script_type(game))
        if game.recorder and game.recorder.folder == self._options.out:
            self._options = replace(self._options, out=None)
        self._make_room()

    def _end_game(self, may_resume: bool = False) -> None:
        if self.game:
            self.game.end(may_resume)

    def _sound(self, cue: str | None) -> None:
        if cue and self.settings.sounds:
            self.sounds.play(cue)

    def _wanted_cameras(self) -> Sequence[DeviceOption]:
        return self.settings.cameras if self._options.cameras is None else self._options.cameras

    def _open_devices(self) -> None:
        options, settings = self._options, self.settings
        saved = settings.microphones(self.games[self.plays].takes_several_microphones)
        usual = saved if settings.listen and not options.is_deaf else {}
        cameras = self._wanted_cameras()
        # A phone that is propped up to film is in no speaker's hand.
        usual = {
            m: at for m, at in usual.items() if not (at == WITH_SPEAKER and _films(m, cameras))
        }
        self.devices.use(cameras, options.microphones or usual)
        self.devices.play_files()

    def _tell_of_faults(self) -> None:
        faults = {feed.fault for feed in self.devices.feeds} | {self.sounds.loudspeaker.fault}
        current = set(filter(None, faults))
        for fault in current - self._told:
            self.warn(str(fault))
        self._told = current


def _films(microphone: DeviceOption, cameras: Sequence[DeviceOption]) -> bool:
    return isinstance(microphone, str) and bool(phone_in(microphone)) and microphone in cameras
