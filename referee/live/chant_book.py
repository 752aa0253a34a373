"""The chants that were enrolled on the page: an `enrolled` folder for each edition."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from audio.keywords.engine import Takes
from audio.samples import as_wav
from engine.tacocat import Edition
from referee.errors import BadInput, folder_name
from referee.takes import take_files


class ChantBook:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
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
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._folder, prefix=".") as scratch:
                new = Path(scratch) / "new"
                for word, sounds in takes.items():
                    (own := new / folder_name(word)).mkdir(parents=True)
                    for number, sound in enumerate(sounds, start=1):
                        (own / f"{number}.wav").write_bytes(as_wav(sound))
                if folder.exists():
                    folder.replace(Path(scratch) / "old")
                new.replace(folder)
        except OSError as error:
            raise BadInput(folder, f"it cannot be written ({error.strerror}).") from None
        finally:
            self._known = {}

    def forget(self, edition: Edition) -> None:
        try:
            with suppress(FileNotFoundError):
                shutil.rmtree(folder := self.folder_of(edition))
        except OSError as error:
            raise BadInput(folder, f"it cannot be deleted ({error.strerror}).") from None
        finally:
            self._known = {}
