"""Keeps the pictures and takes that were made on the page, as `<name>/1.png`, `2.png` and on.

A file with any other name was put there by the user, and is never deleted or overwritten.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from referee.errors import BadInput
from referee.storage import disk
from referee.storage.locks import changing


class NumberedFiles:
    """Each method raises BadInput."""

    def __init__(self, data_folder: Path, suffix: str) -> None:
        self._root, self._suffix = data_folder, suffix

    def add(self, folder: Path, data: bytes) -> None:
        with self._changing(folder, "written"):
            self._add(folder, data)

    def replace(self, folder: Path, new: dict[Path, list[bytes]]) -> None:
        """Deletes the files under `folder`, but only once all the new ones are written."""
        with self._changing(folder, "written"):
            old, added = self._numbered_under(folder), list[Path]()
            try:
                for place, contents in new.items():
                    added.extend(self._add(place, data) for data in contents)
            except OSError:
                disk.delete(self._root, added)
                raise
            disk.delete(self._root, old)
            for path in added:
                if int((lowest := self._free_name(path.parent)).stem) < int(path.stem):
                    disk.move(path, lowest)

    def forget(self, folder: Path) -> None:
        with self._changing(folder, "deleted"):
            disk.delete(self._root, self._numbered_under(folder))
            left = [p for p in self._files(folder) if not p.name.startswith(".")]
        if left:
            problem = "the referee did not make this file, and has left it"
            raise BadInput(left[0], f"{problem}. Delete it yourself if it should go too.")

    def copy(self, source: Path, target: Path) -> None:
        """A folder of `target` that holds something already is left as it is."""
        with self._changing(target, "written"):
            copies = {path: target / path.relative_to(source) for path in self._files(source)}
            taken = {copy.parent for copy in copies.values() if self._files(copy.parent)}
            for path, copy in copies.items():
                if copy.parent not in taken and path.is_file():
                    disk.write(self._root, copy, path.read_bytes())

    def _add(self, folder: Path, data: bytes) -> Path:
        disk.write(self._root, path := self._free_name(folder), data)
        return path

    def _free_name(self, folder: Path) -> Path:
        return disk.first_free(lambda number: folder / f"{number}{self._suffix}")

    def _numbered_under(self, folder: Path) -> list[Path]:
        files = self._files(folder)
        numbered = (p for p in files if p.suffix == self._suffix and p.stem.isdecimal())
        return [path for path in numbered if not disk.is_link(path)]

    def _files(self, folder: Path) -> list[Path]:
        return list(disk.walk(folder)) if folder.is_dir() else []

    @contextmanager
    def _changing(self, folder: Path, how: str) -> Iterator[None]:
        with disk.failure_as_bad_input(folder, f"it cannot be {how}"), changing(self._root):
            yield
