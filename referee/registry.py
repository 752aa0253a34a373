"""A registry knows the games by name, and finds the one that a table file is for."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from engine.errors import SetupError, hint
from referee.errors import Warn
from referee.files.section import read_as
from referee.game import AnyGame


class Registry(dict[str, type[AnyGame]]):
    def __init__(self, *games: type[AnyGame]) -> None:
        super().__init__({game.name: game for game in games})

    def read(self, path: Path, warn: Warn, wanted: str | None = None) -> AnyGame:
        """Returns the game at the table of this file. Raises BadInput."""
        return read_as(path, lambda document: self.at_table(path, document, warn, wanted))

    def at_table(
        self, path: Path, document: Mapping[str, Any], warn: Warn, wanted: str | None = None
    ) -> AnyGame:
        """Raises SetupError, also if it is another game than the `wanted` one."""
        name = document.get("game")
        if not isinstance(name, str) or name not in self:
            raise SetupError(self._unknown(name, document))
        if wanted not in (None, name):
            raise SetupError(f"This table is for {name}, not {wanted}. Run: referee play {name}.")
        game = self[name]
        others = [each for each in self.values() if each is not game]
        return game(game.read_table(path, document, warn), others)

    def _unknown(self, name: object, document: Mapping[str, Any]) -> str:
        choices = " or ".join(f'game = "{each}"' for each in self)
        if name is not None:
            return f"There is no game {name!r}. Write {choices}."
        for key in (key for key, value in document.items() if value in list(self)):
            return f'Unknown key "{key}". {hint(key, ["game"])}'
        return f'The key "game" is missing. Write {choices}.'
