"""The user's data folder, and what is remembered there from one evening to the next."""

import os
from collections.abc import Callable, Mapping
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

import platformdirs
import tomli_w

from engine.errors import SetupError
from referee.errors import BadInput, Warn
from referee.storage.settings import Settings
from referee.storage.shelf import Shelf
from referee.toml_file import read_toml

T = TypeVar("T")


def data_folder() -> Path:
    """`REFEREE_DATA` overrides it."""
    if chosen := os.environ.get("REFEREE_DATA"):
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("table-referee", appauthor=False)


class Home:
    def __init__(self, warn: Warn) -> None:
        self._warn, self._has_complained = warn, False
        folder = data_folder()
        self.shelf = Shelf(folder / "recordings")
        self.taught_folder, self.editions_file = folder / "taught", folder / "editions.toml"
        self.enrolled_folder, self.taboo_folder = folder / "enrolled", folder / "taboo"
        self.table_file, self._settings_file = folder / "table.toml", folder / "settings.toml"

    def settings(self) -> Settings:
        """Keys that a later referee wrote are passed over."""
        known = {field.name for field in fields(Settings)}

        def read(saved: dict[str, Any]) -> Settings:
            return Settings().changed({key: saved[key] for key in known & saved.keys()})

        return self.recall(self._settings_file, read) or Settings()

    def save_settings(self, settings: Settings) -> None:
        self.remember(self._settings_file, asdict(settings))

    def recall(self, path: Path, read: Callable[[dict[str, Any]], T]) -> T | None:
        """A file that `read` refuses is set aside, so that the evening can start."""
        if not path.exists():
            return None
        try:
            return read(read_toml(path))
        except (BadInput, SetupError) as error:
            aside, count = path.with_suffix(".damaged"), 1
            while aside.exists():
                aside, count = path.with_suffix(f".damaged-{count + 1}"), count + 1
            self._warn(f"{path} cannot be used, and is kept as {aside.name}: {error}")
            self._attempt(path, lambda: path.replace(aside))
            return None

    def remember(self, path: Path, document: Mapping[str, Any]) -> None:
        def write() -> None:
            path.parent.mkdir(parents=True, exist_ok=True)
            # A full disk must not cost the old one, nor another referee write into this one.
            partial = path.with_suffix(f".{uuid4().hex}.part")
            try:
                partial.write_text(tomli_w.dumps(document), encoding="utf-8")
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)

        self._attempt(path, write)

    def _attempt(self, path: Path, change: Callable[[], object]) -> None:
        try:
            change()
        except OSError as error:
            if not self._has_complained:
                self._warn(f"{path} cannot be written ({error.strerror}), so it is not remembered.")
            self._has_complained = True
