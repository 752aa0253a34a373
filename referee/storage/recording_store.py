"""Lists, adds, pins and deletes the recordings in the user's data folder."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from referee.errors import BadInput
from referee.storage import disk
from referee.storage.entry import NAME_FORMAT, RecordingEntry, date_in_name, describe
from referee.storage.game_files import (
    DISPUTED_FILE,
    LOCK_FILE,
    MANIFEST_FILE,
    PIN_FILE,
    delete_own_files,
    own_and_other_files,
)
from referee.storage.locks import changing, claim

GIGABYTE = 10**9


def used_bytes(entries: Iterable[RecordingEntry]) -> int:
    """A folder that the user named takes none of the quota, or it would push the games out."""
    return sum(entry.bytes for entry in entries if date_in_name(Path(entry.name)))


def leftovers_in_words(left: list[Path]) -> str:
    more = f" and {len(left) - 1} more" if left[1:] else ""
    return f"The game is deleted. What the referee did not make is still there: {left[0]}{more}"


class RecordingStore:
    """Only folders with a recording's manifest count. Anything else in there is left alone."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def entries(self) -> list[RecordingEntry]:
        """The newest comes first."""
        entries = []
        for folder in self._games():
            with suppress(OSError):  # It has been deleted meanwhile.
                entries += [] if disk.is_link(folder) else [describe(folder)]
        return sorted(entries, key=lambda e: (datetime.fromisoformat(e.started), e.name))[::-1]

    def find(self, name: str) -> Path:
        found = next((each for each in self._games() if each.name == name), None)
        if found is None:
            problem = f'no recording is named "{name}". Run referee recordings.'
            raise BadInput(self.folder, problem, "no_recording")
        return found

    def new_folder(self) -> Path:
        """It is made now, so that another referee cannot choose the same in this second."""
        with suppress(OSError), changing(self.folder.parent):  # A writer will say what is wrong.
            disk.make_private(folder := self._free_name())
            return folder
        return self._free_name()

    @contextmanager
    def staging_folder(self) -> Iterator[Path]:
        """A game in this folder is not listed until `take_in`, and a crash leaves none of it."""
        with ExitStack() as held:
            with disk.failure_as_bad_input(self.folder, "the recording cannot be written"):
                self.folder.parent.mkdir(disk.PRIVATE, parents=True, exist_ok=True)
                scratch = held.enter_context(disk.scratch(self.folder))
            yield scratch / "game"

    def take_in(self, staging_folder: Path) -> Path:
        with self._changing(self.folder, "the recording cannot be kept"):
            disk.move(staging_folder, folder := self._free_name())
        return folder

    def pin(self, name: str, is_pinned: bool) -> None:
        with self._changing(self.folder / name, "the pin cannot be changed"):
            pin = self.find(name) / PIN_FILE
            if not is_pinned:
                disk.delete(self.folder, [pin])
            elif not os.path.lexists(pin):
                pin.touch()

    def mark_disputed(self, folder: Path) -> None:
        """The quota then spares it. A recording that lies elsewhere is left as it is."""
        with suppress(OSError):
            if folder.resolve().parent == self.folder.resolve():
                (folder / DISPUTED_FILE).touch(exist_ok=False)

    def deletable(self, name: str) -> Path:
        """Raises BadInput for a game that is not there, is pinned or lies behind a link."""
        folder = self.find(name)
        if disk.is_link(folder):
            mend = "Remove the link yourself, or delete the game where it lies."
            problem = f"this is a link to {folder.resolve()}, so it stays."
            raise BadInput(folder, f"{problem} {mend}", "linked")
        if os.path.lexists(folder / PIN_FILE):
            raise BadInput(folder, "this game is pinned. Unpin it first.", "pinned")
        return folder

    def delete(self, name: str) -> list[Path]:
        """Returns the files that stay in its folder, because the referee did not make them."""
        with self._changing(self.folder / name, "it cannot be deleted", "Close what has it open."):
            return self._delete(self.deletable(name), lambda _: True)

    def _delete(self, folder: Path, may_go: Callable[[RecordingEntry], bool]) -> list[Path]:
        with claim(folder):
            if not may_go(describe(folder)):
                return []
            others = own_and_other_files(folder)[1]
            delete_own_files(folder)
        with suppress(OSError):
            disk.delete(self.folder, [folder / LOCK_FILE])
        return others

    def _games(self) -> list[Path]:
        folders = (manifest.parent for manifest in self.folder.glob(f"*/{MANIFEST_FILE}"))
        return [folder for folder in folders if not disk.is_scratch(folder)]

    def _free_name(self) -> Path:
        date = datetime.now().strftime(NAME_FORMAT)
        return disk.first_free(lambda n: self.folder / (date if n == 1 else f"{date}_{n}"))

    @contextmanager
    def _changing(self, path: Path, problem: str, mend: str = "") -> Iterator[None]:
        with disk.failure_as_bad_input(path, problem, mend), changing(self.folder.parent):
            yield
