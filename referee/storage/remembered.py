"""Keeps a TOML file in the data folder, which the user and other referees may change too."""

import os
import tomllib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import tomli_w

from engine.errors import SetupError
from referee.errors import BadInput, Warn
from referee.files.reading import read_text
from referee.files.toml_file import FORMAT_VERSION, VERSION_KEY, UnknownFormat, read_toml
from referee.storage import disk
from referee.storage.locks import changing
from referee.storage.toml_edit import with_values

Document = dict[str, Any]
T = TypeVar("T")
_ASIDE_SUFFIX = ".damaged"


class RememberedFile:
    def __init__(self, data_folder: Path, path: Path, warn: Warn) -> None:
        self.path, self._root, self._warn = path, data_folder, warn
        self._told: set[str] = set()

    @property
    def was_set_aside(self) -> bool:
        return any(self.path.parent.glob(f"{self.path.stem}{_ASIDE_SUFFIX}*"))

    def read(self) -> Document | None:
        """Returns None until the file is made. Raises BadInput."""
        return read_toml(self.path) if os.path.lexists(self.path) else None

    def recall(self, build: Callable[[Document], T]) -> T | None:
        """A file that is damaged, or that `build` refuses, is set aside so that play can start."""
        try:
            return None if (document := self.read()) is None else build(document)
        except (BadInput, SetupError) as error:
            try:
                with changing(self._root):
                    self._set_aside(error)
            except (OSError, BadInput):
                self.tell(f"{self.path} cannot be used, and is left as it is: {error}")
            return None

    def change(self, edit: Callable[[Document], Document], starts_anew: bool = False) -> None:
        """`edit` is given what the file holds now, and only what it changes is written.

        A damaged file is set aside if it `starts_anew`, and is otherwise left as it is.
        Raises BadInput, and then the file is as it was.
        """
        with disk.failure_as_bad_input(self.path, "it cannot be written"), changing(self._root):
            try:
                document = self.read()
            except BadInput as error:
                if not starts_anew:
                    raise
                self._set_aside(error)
                document = None
            if (wanted := edit(document or {})) != document:
                text = tomli_w.dumps(wanted) if document is None else self._edited(wanted)
                disk.write(self._root, self.path, text.encode())

    def tell(self, problem: str) -> None:
        """The file is read and written many times, and each problem is told once."""
        if problem not in self._told:
            self._told.add(problem)
            self._warn(problem)

    def _edited(self, wanted: Mapping[str, Any]) -> str:
        text = read_text(self.path)
        if VERSION_KEY in tomllib.loads(text):
            wanted = {VERSION_KEY: FORMAT_VERSION, **wanted}
        with suppress(ValueError):
            return with_values(text, wanted)
        # Some rare layouts cannot take a new key, and then the comments are kept in a copy.
        disk.write(self._root, aside := self._free_name(".earlier"), text.encode())
        self._warn(f"{self.path} had to be written afresh. The earlier one is {aside.name}.")
        return tomli_w.dumps(wanted)

    def _set_aside(self, error: Exception) -> None:
        """A file that a later referee wrote, or that cannot be opened just now, is not damaged."""
        if isinstance(error, UnknownFormat):
            raise error
        self.path.read_bytes()
        disk.move(self.path, aside := self._free_name(_ASIDE_SUFFIX))
        self._warn(f"{self.path} cannot be used, and is kept as {aside.name}: {error}")

    def _free_name(self, suffix: str) -> Path:
        return disk.first_free(lambda n: self.path.with_suffix(suffix + f"-{n}" * (n > 1)))
