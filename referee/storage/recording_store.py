"""The recordings in the user's data folder: listing, pinning, deleting, and the quota."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from time import time

from referee.errors import BadInput
from referee.storage import disk
from referee.storage.entry import NAME_FORMAT, NAMED, RecordingEntry, date_in_name, describe
from referee.storage.game_files import (
    DISPUTED_FILE,
    LOCK_FILE,
    LOG_FILE,
    MANIFEST_FILE,
    PIN_FILE,
    delete_own_files,
    sort_files,
)
from referee.storage.locks import changing, claim, is_in_use

GIGABYTE = 10**9
_SCORE_KEPT_S = 24 * 3600


def used_bytes(entries: Iterable[RecordingEntry]) -> int:
    """A folder that the user named takes none of the quota, or it would push the games out."""
    return sum(entry.bytes for entry in entries if date_in_name(Path(entry.name)))


def left_in_words(left: list[Path]) -> str:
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
            raise BadInput(self.folder, f'no recording is named "{name}". Run referee recordings.')
        return found

    def new_folder(self) -> Path:
        """It is made now, so that another referee cannot choose the same in this second."""
        with suppress(OSError), self._changing():  # Whoever writes there will say what is wrong.
            disk.make_private(folder := self._free_name())
            return folder
        return self._free_name()

    @contextmanager
    def workplace(self) -> Iterator[Path]:
        """A game in this folder is not listed until `take_in`, and a crash leaves none of it."""
        with ExitStack() as held:
            with _failing(self.folder, "the recording cannot be written"):
                self.folder.parent.mkdir(disk.PRIVATE, parents=True, exist_ok=True)
                scratch = held.enter_context(disk.scratch(self.folder))
            yield scratch / "game"

    def take_in(self, workplace: Path) -> Path:
        with _failing(self.folder, "the recording cannot be kept"), self._changing():
            disk.move(workplace, folder := self._free_name())
        return folder

    def pin(self, name: str, is_pinned: bool) -> None:
        with _failing(self.folder / name, "the pin cannot be changed"), self._changing():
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
            raise BadInput(folder, f"this is a link to {folder.resolve()}, so it stays. {mend}")
        if os.path.lexists(folder / PIN_FILE):
            raise BadInput(folder, "this game is pinned. Unpin it first.")
        return folder

    def delete(self, name: str) -> list[Path]:
        """Returns the files that stay in its folder, because the referee did not make them."""
        problem, mend = "it cannot be deleted", " Close what has it open."
        with _failing(self.folder / name, problem, mend), self._changing():
            return self._delete(self.deletable(name), lambda _: True)

    def keep_within(self, quota_bytes: Callable[[], float]) -> list[RecordingEntry]:
        """Deletes the oldest games that nothing spares, but never the latest, and returns them.

        The quota is asked for under the lock, so that one which is just being raised counts.
        """
        deleted = []
        with suppress(OSError), self._changing():
            quota, entries = quota_bytes(), self.entries()
            used = used_bytes(entries)
            played = [e for e in entries if e.spared_for != NAMED and not e.is_score_only]
            for entry in played[:0:-1]:
                if used > quota and self._expire(entry):
                    deleted.append(entry)
                    used -= entry.bytes
        return deleted

    def drop_scores(self, entries: Iterable[RecordingEntry]) -> list[RecordingEntry]:
        """An unrecorded game's score is kept only to resume it. Returns the entries that stay."""
        kept = []
        for entry in entries:
            with suppress(OSError):
                if entry.is_score_only and not self._may_go_on(entry):
                    with self._changing():
                        if self._expire(entry):
                            continue
            kept.append(entry)
        return kept

    def _may_go_on(self, entry: RecordingEntry) -> bool:
        folder = self.folder / entry.name
        if not entry.can_resume:
            return is_in_use(folder)
        return time() - (folder / LOG_FILE).stat().st_mtime < _SCORE_KEPT_S

    def _expire(self, entry: RecordingEntry) -> bool:
        """A game may have been pinned or disputed since it was listed, so that is asked again."""
        folder = self.folder / entry.name
        if not entry.spared_for:
            with suppress(BadInput, OSError):
                self._delete(self.deletable(entry.name), lambda now: not now.spared_for)
        return not (folder / MANIFEST_FILE).exists()

    def _delete(self, folder: Path, may_go: Callable[[RecordingEntry], bool]) -> list[Path]:
        with claim(folder):
            if not may_go(describe(folder)):
                return []
            others = sort_files(folder)[1]
            delete_own_files(folder)
        with suppress(OSError):
            disk.delete(self.folder, [folder / LOCK_FILE])
        return others

    def _games(self) -> list[Path]:
        folders = (manifest.parent for manifest in self.folder.glob(f"*/{MANIFEST_FILE}"))
        return [folder for folder in folders if not disk.is_scratch(folder)]

    def _free_name(self) -> Path:
        date = datetime.now().strftime(NAME_FORMAT)
        names = (date if number == 1 else f"{date}_{number}" for number in count(1))
        return next(self.folder / name for name in names if not os.path.lexists(self.folder / name))

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with changing(self.folder.parent):
            yield


@contextmanager
def _failing(path: Path, problem: str, mend: str = "") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(path, f"{problem} ({disk.cause(error)}).{mend}") from None
