"""The recordings in the user's data folder: listing, pinning, deleting, and the quota."""

import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from referee.errors import BadInput
from referee.recording import MANIFEST_FILE
from referee.storage.entry import PIN_FILE, Entry, describe
from referee.storage.locks import require_not_in_use

GIGABYTE = 10**9
_NAME_FORMAT = "%Y-%m-%d_%H-%M-%S"


class Shelf:
    """Only folders with a recording's manifest count. Anything else in there is left alone."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def entries(self) -> list[Entry]:
        """Newest first."""
        entries = []
        for manifest in self.folder.glob(f"*/{MANIFEST_FILE}"):
            with suppress(OSError):  # deleted meanwhile
                entries += [] if manifest.parent.is_symlink() else [describe(manifest.parent)]
        return sorted(entries, key=lambda e: (datetime.fromisoformat(e.started), e.name))[::-1]

    def new_folder(self) -> Path:
        """It is made now, so that another referee cannot choose the same in this second."""
        name, count = datetime.now().strftime(_NAME_FORMAT), 1
        folder = self.folder / name
        with suppress(OSError):  # whoever writes there will say what is wrong
            self.folder.mkdir(parents=True, exist_ok=True)
            while not _is_newly_made(folder):
                count += 1
                folder = self.folder / f"{name}_{count}"
        return folder

    def find(self, name: str) -> Path:
        folders = (manifest.parent for manifest in self.folder.glob(f"*/{MANIFEST_FILE}"))
        found = next((each for each in folders if each.name == name), None)
        if found is None:
            raise BadInput(self.folder, f'no recording is named "{name}". Run referee recordings.')
        return found

    def pin(self, name: str, is_pinned: bool) -> None:
        pin = self.find(name) / PIN_FILE
        try:
            pin.touch() if is_pinned else pin.unlink(missing_ok=True)
        except OSError as error:
            raise BadInput(pin.parent, f"the pin cannot be changed ({error.strerror}).") from None

    def delete(self, name: str) -> None:
        folder = self.find(name)
        if (folder / PIN_FILE).exists():
            raise BadInput(folder, "this game is pinned. Unpin it first.")
        require_not_in_use(folder)
        try:
            for film in folder.glob("*.mkv"):  # if one is open elsewhere, the game stays listed
                film.unlink()
            shutil.rmtree(folder)
        except OSError as error:
            problem = f"it cannot be deleted ({error.strerror or error}). Close what has it open."
            raise BadInput(folder, problem) from None

    def keep_within(self, quota_bytes: float) -> list[Entry]:
        """Deletes the oldest and returns them. It spares the pinned, and the latest game."""
        entries, deleted = self.entries(), []
        used = sum(entry.bytes for entry in entries)
        for entry in entries[:0:-1]:
            if used > quota_bytes:
                with suppress(BadInput):
                    self.delete(entry.name)
                    deleted.append(entry)
                    used -= entry.bytes
        return deleted


def _is_newly_made(folder: Path) -> bool:
    try:
        folder.mkdir()
    except FileExistsError:
        return False
    return True
