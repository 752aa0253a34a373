"""The table file of a slap game lists the players, and may name a folder of taught cards."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self, TypeVar

from engine.events import SetPlayers
from engine.slapping.setup import SlapSetup
from referee.errors import BadInput
from referee.files.section import key
from referee.tables.keys import TableKeys
from referee.tables.table import Table, named_under

Setup_co = TypeVar("Setup_co", bound=SlapSetup, covariant=True)


class SlapKeys(TableKeys):
    players: list[Any] = key('["Ana", "Ben"]')
    deal: Any = None
    taught: str | None = key('"our/folder"', None)


@dataclass(frozen=True)
class SlapTable(Table[Setup_co]):
    @classmethod
    def of(
        cls, path: Path, document: Mapping[str, Any], keys: SlapKeys, setup: Any, *folders: str
    ) -> Self:
        """The `folders` are the keys that name one, beside "taught". Raises SetupError."""
        cameras, named = keys.cameras(setup.players), keys.folders(path, "taught", *folders)
        return cls(path, document, setup, keys.language, keys.speech, cameras, named)

    @property
    def taught(self) -> Path | None:
        return self.folders.get("taught")

    @property
    def unseated(self) -> tuple[str, ...]:
        """The table camera cannot see these players."""
        seats = self.cameras[0].seats if self.cameras else {}
        return tuple(player for player in self.setup.players if player not in seats)

    @property
    def checks_gestures(self) -> bool:
        return True

    @property
    def looks_for_peeks(self) -> bool:
        return False

    @property
    def copies(self) -> Mapping[Path, Path]:
        from referee.media.pictures import taught_pictures  # It loads slow picture libraries.

        return named_under("taught", taught_pictures(self.taught).values() if self.taught else ())

    def require_camera(self) -> None:
        if not self.cameras:
            first, second = self.setup.players[:2]
            raise BadInput(
                self.path,
                "a video needs a [[camera]] section that says where the pile and the seats are. "
                "Add one, with lines such as pile = [0.4, 0.35, 0.6, 0.7] and "
                f'seats = {{ "{first}" = [0.0, 0.5], "{second}" = [1.0, 0.5] }}.',
            )

    def rearranged(self, change: SetPlayers) -> Self:
        return replace(super().rearranged(change), setup=self.setup.with_players(change.players))
