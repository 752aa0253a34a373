"""Keeps the settings that the page changes, and saves what it can of them from a damaged file."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from audio.dictation.microphones import IN_ROOM, WITH_SPEAKER
from engine.errors import SetupError
from referee.devices.device_set import DeviceOption, is_live_camera
from referee.devices.phones import phone_in
from referee.errors import BadInput
from referee.storage.remembered import Document, RememberedFile

LANGUAGES = ("en", "pt", "vi")
MOST_CAMERAS = 4
QUOTA_RANGE_GB = (1, 10_000)


@dataclass(frozen=True)
class Settings:
    """An empty `language` means the browser's, and an empty `microphone` the system's.

    Taboo uses the `cameras` only for printed cards, or to `watch` for miming. It also listens to
    the `speaker_microphone`, unless that is empty. While `record` or `quota_gb` is None the user's
    choice is unknown, and nothing is filmed or deleted.
    """

    language: str = ""
    show_word: bool = False
    sounds: bool = True
    speak: bool = True
    record: bool | None = True
    quota_gb: int | None = 10
    cameras: tuple[str, ...] = ("0",)
    watch: bool = False
    listen: bool = True
    microphone: str = ""
    speaker_microphone: str = ""

    def microphones(self, with_the_speakers: bool) -> dict[DeviceOption, str]:
        """Returns the place of each. One that is chosen for both is with the speaker.

        A phone that listens at one game's table is in somebody's hand in a game with a speaker.
        """
        is_passed_round = with_the_speakers and phone_in(self.microphone)
        places: dict[DeviceOption, str] = {"" if is_passed_round else self.microphone: IN_ROOM}
        if with_the_speakers and self.speaker_microphone:
            places[self.speaker_microphone] = WITH_SPEAKER
        return places

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """Raises SetupError."""
        usual, values = asdict(Settings()), asdict(self)
        for name, value in changes.items():
            value = tuple(value) if isinstance(value, list) else value
            is_of_its_kind = name in usual and type(value) is type(usual[name])
            if not is_of_its_kind or not _IS_FIT.get(name, lambda _: True)(value):
                raise SetupError(f'The setting "{name}" cannot be {value!r}.')
            values[name] = value
        return Settings(**values)


_IS_FIT: Mapping[str, Callable[[Any], bool]] = {
    "language": lambda code: code in ("", *LANGUAGES),
    "quota_gb": lambda size: QUOTA_RANGE_GB[0] <= size <= QUOTA_RANGE_GB[1],
    "cameras": lambda ids: (
        all(isinstance(each, str) and is_live_camera(each) for each in ids)
        and 1 <= len(set(ids)) == len(ids) <= MOST_CAMERAS
    ),
}
_UNKNOWN = "unknown"
_NEVER_GUESSED = {"record": "no game is filmed", "quota_gb": "no game is deleted"}


class SettingsFile:
    """A change that the disk refuses holds until the referee stops, and is tried again."""

    def __init__(self, file: RememberedFile) -> None:
        self._file = file
        self._unsaved: Document = {}
        self._was_there = False

    def read(self) -> Settings:
        """Each sound value on disk counts, whatever is wrong with the others."""
        settings, stated, faults = Settings(), set(self._unsaved), list[str]()
        try:
            document = self._file.read()
        except BadInput as error:
            document, faults = None, [str(error)]
        # An editor takes the file away for a moment as it saves.
        if not faults and document is None and (self._was_there or self._file.was_set_aside):
            faults.append(f"{self._file.path} is gone, or was set aside as damaged.")
        self._was_there |= document is not None
        if document == {}:
            faults.append(f"{self._file.path} holds no setting.")
        for name, value in (document or {}).items():
            try:
                settings = settings.changed({name: value})
                stated.add(name)
            except SetupError as error:
                faults.append(f"{self._file.path}: {error}")
        unknown: dict[str, Any] = {key: None for key in _NEVER_GUESSED if key not in stated}
        if faults and unknown:
            until = " and ".join(_NEVER_GUESSED[key] for key in unknown)
            self._file.tell(f"{faults[-1]} Until you mend it or choose on the page, {until}.")
            settings = replace(settings, **unknown)
        elif faults:
            self._file.tell(f"{faults[-1]} It is passed over.")
        return settings.changed(self._unsaved)

    def change(self, changes: Mapping[str, Any]) -> None:
        """Raises SetupError."""
        Settings().changed(changes)
        self._unsaved |= {k: list(v) if isinstance(v, tuple) else v for k, v in changes.items()}
        try:
            self._file.change(self._with_changes, starts_anew=True)
        except BadInput as error:
            self._file.tell(f"{error} The settings hold only until the referee stops.")
        else:
            self._unsaved = {}

    def agreed_quota_gb(self) -> int | None:
        """A quota that could not be saved is not yet agreed to by every referee."""
        return None if "quota_gb" in self._unsaved else self.read().quota_gb

    def _with_changes(self, document: Document) -> Document:
        """An unknown choice is written as such, or mending another key would hide that."""
        now = asdict(self.read())
        unknown = {key: _UNKNOWN for key in _NEVER_GUESSED if now[key] is None}
        return unknown | document | self._unsaved
