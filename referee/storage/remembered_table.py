"""Keeps the table that the page sets up as a table file, from one session to the next."""

import json
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from engine.errors import SetupError
from referee.errors import BadInput
from referee.files.documents import composed
from referee.storage.remembered import Document, RememberedFile
from referee.storage.toml_edit import merged

D = TypeVar("D")


class RememberedTable(Generic[D]):
    """`read` makes a draft of a document, or raises SetupError. `write` does the reverse."""

    def __init__(
        self, file: RememberedFile, read: Callable[[Document], D], write: Callable[[D], Document]
    ) -> None:
        self.path, self._file, self._read, self._write = file.path, file, read, write
        self._unsaved_since: Document | None = None

    def recall(self) -> D | None:
        return self._file.recall(lambda document: self._read(composed(document)))

    def save(self, before: D, after: D) -> None:
        """Only what the page has changed is written. A change that fails is tried with the next."""
        base, ours = self._unsaved_since or _plain(self._write(before)), _plain(self._write(after))
        try:
            if self._is_readable(ours):
                self._file.change(lambda theirs: self._changed(base, ours, theirs))
                self._unsaved_since = None
                return
        except BadInput as error:
            self._file.tell(f"{error} Until then, the table is not remembered.")
        self._unsaved_since = base

    def _changed(self, base: Document, ours: Document, theirs: Document) -> Document:
        if not theirs:
            return ours
        wanted = _joined(base, ours, theirs)
        if not self._is_readable(wanted) and self._is_readable(theirs):
            # Another referee's changes do not fit ours, so the table that was set last wins.
            clashing = {key: theirs[key] for key in theirs.keys() & {*base, *ours, "deal"}}
            return _joined(clashing, ours, theirs)
        return wanted

    def _is_readable(self, document: Document) -> bool:
        try:
            self._read(composed(document))
        except (SetupError, BadInput):
            return False
        return True


def _joined(base: Document, ours: Document, theirs: Document) -> Document:
    wanted: Document = merged(base, ours, theirs)
    if ours.get("teams") != base.get("teams"):
        wanted["teams"] = ours["teams"]  # Their order and their number must not be mixed.
    return _with_seats_following(wanted, _players(theirs))


def _with_seats_following(document: Document, earlier: list[Any]) -> Document:
    """A seat that was typed into the file follows its player's new name, or leaves with them."""
    players, cameras = _players(document), document.get("camera")
    if players == earlier or not isinstance(cameras, list):
        return document
    gone = [name for name in earlier if name not in players]
    renamed = dict(zip(gone, (name for name in players if name not in earlier), strict=False))

    def following(camera: Any) -> Any:
        if not isinstance(camera, dict) or not isinstance(seats := camera.get("seats"), dict):
            return camera
        moved = {renamed[name]: seats[name] for name in seats if name in renamed}
        return camera | {"seats": moved | {name: seats[name] for name in seats if name not in gone}}

    return document | {"camera": list(map(following, cameras))}


def _players(document: Document) -> list[Any]:
    teams = document.get("teams")
    lists = teams.values() if isinstance(teams, dict) else [document.get("players")]
    names = (name for each in lists if isinstance(each, list) for name in each)
    return [name for name in names if isinstance(name, str)]


def _plain(document: Mapping[str, Any]) -> Document:
    """It holds lists and dictionaries alone, as one that was read from a file does."""
    plain: Document = json.loads(json.dumps(document, default=str))
    return plain
