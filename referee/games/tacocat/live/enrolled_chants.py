"""The chants that were enrolled on the page: an `enrolled` folder for each edition."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from audio.backends.keywords.engine import Takes
from audio.samples import as_wav
from engine.tacocat import Edition
from referee.files.names import folder_name
from referee.media.named_sounds import take_files
from referee.storage.numbered_files import NumberedFiles


class EnrolledChants:
    def __init__(self, folder: Path) -> None:
        self._folder, self._files = folder, NumberedFiles(folder.parent, ".wav")
        self._known: dict[Edition, bool] = {}

    def folder_of(self, edition: Edition) -> Path:
        return self._folder / folder_name(edition.name)

    def has(self, edition: Edition) -> bool:
        """Takes of its every word. The page asks many times a second."""
        known = self._known
        if edition not in known:
            known[edition] = False
            with suppress(OSError):
                files = take_files(self.folder_of(edition), edition.chant)
                known[edition] = len(files) == len(edition.chant)
        return known[edition]

    def keep(self, edition: Edition, takes: Takes) -> None:
        """The earlier takes go only once all of these are written."""
        folder = self.folder_of(edition)
        new = {folder / folder_name(word): list(map(as_wav, own)) for word, own in takes.items()}
        with self._changing():
            self._files.replace(folder, new)

    def forget(self, edition: Edition) -> None:
        with self._changing():
            self._files.forget(self.folder_of(edition))

    def copy(self, edition: Edition, to: Edition) -> None:
        with self._changing():
            for name in map(folder_name, set(edition.chant) & set(to.chant)):
                self._files.copy(self.folder_of(edition) / name, self.folder_of(to) / name)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            yield
        finally:
            self._known = {}
