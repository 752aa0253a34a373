"""Keeps the cards, chants and voices that were taught on the page."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from referee.storage.numbered_files import NumberedFiles

T = TypeVar("T")


class TaughtFiles(NumberedFiles):
    """It counts its `changes`, and caches until the next, as the page asks many times a second."""

    def __init__(self, data_folder: Path, suffix: str) -> None:
        super().__init__(data_folder, suffix)
        self.changes, self._cache = 0, dict[Hashable, Any]()

    def cached(self, key: Hashable, look: Callable[[], T]) -> T:
        cache = self._cache  # What is found during a change must not outlast it.
        found: T = cache[key] if key in cache else cache.setdefault(key, look())
        return found

    def look_again(self) -> None:
        self._cache, self.changes = {}, self.changes + 1

    @contextmanager
    def _changing(self, folder: Path, how: str) -> Iterator[None]:
        try:
            with super()._changing(folder, how):
                yield
        finally:
            self.look_again()
