"""Knows the user's data folder, which is private to them, and where each thing is kept in it."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import gettempdir

import platformdirs

from referee.errors import Warn
from referee.storage import disk
from referee.storage.quota import StoreWithQuota
from referee.storage.remembered import RememberedFile
from referee.storage.settings import Settings, SettingsFile

_FOLDERS = ("recordings", "taught", "enrolled", "taboo", "disputes", "phones")
_OUR_ENTRY = re.compile(
    rf"{'|'.join(_FOLDERS)}|(settings|table|editions|evening)\..*|videos-.*|\..*"
)
# Format 1 kept an uploaded video here while it was judged, and left it behind in a crash.
_LEFT_UPLOAD = re.compile(r"videos-[a-z0-9_]{8}/tmp[a-z0-9_]{8}/[^/]+")


def data_folder() -> Path:
    """`REFEREE_DATA` overrides it."""
    if chosen := os.environ.get("REFEREE_DATA"):
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("table-referee", appauthor=False)


class UserData:
    """Making one makes the folder private, and clears away what a crash has left there."""

    def __init__(self, warn: Warn) -> None:
        self.folder, self._warn = data_folder(), warn
        self.recordings = StoreWithQuota(self.folder / "recordings")
        self.taught_folder, self.enrolled_folder = self.folder / "taught", self.folder / "enrolled"
        self.decks_folder = self.folder / "taboo" / "deck"
        self.voices_folder = self.folder / "taboo" / "voices"
        self.disputes_folder = self.folder / "disputes"
        self.certificate_file = self.folder / "phones" / "certificate.pem"
        self.evening_file = self.folder / "evening.json"
        self.settings_file = SettingsFile(self.file("settings.toml"))
        with suppress(OSError):  # It is not there yet, or whoever writes there will say so.
            self._make_private()
        self._sweep()

    def settings(self) -> Settings:
        return self.settings_file.read()

    def file(self, name: str) -> RememberedFile:
        return RememberedFile(self.folder, self.folder / name, self._warn)

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """The folder lies beside the recordings, since the system's own may be in memory."""
        with ExitStack() as held:
            try:
                folder = held.enter_context(disk.scratch(self.folder))
            except OSError:
                folder = held.enter_context(disk.scratch(Path(gettempdir())))
            yield folder

    def _make_private(self) -> None:
        """`REFEREE_DATA` may name a folder with other uses, and then only our parts are closed."""
        entries = list(self.folder.iterdir())
        if all(_OUR_ENTRY.fullmatch(entry.name) for entry in entries):
            disk.make_private(self.folder)
        for entry in entries:
            if entry.name in _FOLDERS and entry.is_dir():
                disk.make_private(entry)

    def _sweep(self) -> None:
        for place in (self.folder, self.recordings.folder, self.disputes_folder):
            disk.sweep(place)
        for video in list(self.folder.glob("videos-*/tmp*/*")):
            if _LEFT_UPLOAD.fullmatch(video.relative_to(self.folder).as_posix()):
                with suppress(OSError):
                    disk.delete(self.folder, [video])
