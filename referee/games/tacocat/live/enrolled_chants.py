"""Keeps the chants that were enrolled on the page, in an `enrolled` folder for each edition."""

from contextlib import suppress
from pathlib import Path

from audio.backends.keywords.engine import Takes
from audio.samples import as_wav
from engine.tacocat import Edition
from referee.files.names import folder_name
from referee.games.taught_files import TaughtFiles
from referee.media.named_sounds import take_files


class EnrolledChants:
    def __init__(self, folder: Path) -> None:
        self._folder, self._files = folder, TaughtFiles(folder.parent, ".wav")

    def folder_of(self, edition: Edition) -> Path:
        return self._folder / folder_name(edition.name)

    def has(self, edition: Edition) -> bool:
        """Returns whether there is a take of each word of its chant."""

        def look() -> bool:
            with suppress(OSError):
                return len(take_files(self.folder_of(edition), edition.chant)) == len(edition.chant)
            return False

        return self._files.cached(edition, look)

    def keep(self, edition: Edition, takes: Takes) -> None:
        """The earlier takes go only once all of these are written."""
        folder = self.folder_of(edition)
        new = {folder / folder_name(word): list(map(as_wav, own)) for word, own in takes.items()}
        self._files.replace(folder, new)

    def forget(self, edition: Edition) -> None:
        self._files.forget(self.folder_of(edition))

    def copy(self, edition: Edition, to: Edition) -> None:
        for name in map(folder_name, set(edition.chant) & set(to.chant)):
            self._files.copy(self.folder_of(edition) / name, self.folder_of(to) / name)
