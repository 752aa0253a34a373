"""Holds a table file once it has been read."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

import tomli_w

from audio.dictation.microphones import IN_ROOM
from engine.events import SetPlayers
from referee.storage.game_files import TABLE_FILE
from vision.frame import Camera, Point

_NUDGED_SEAT = 0.1  # Neighbours' arms come in further apart than this share of the picture.

S_co = TypeVar("S_co", covariant=True)


@dataclass(frozen=True)
class Table(Generic[S_co]):
    """The `setup` is what the rules need. The `document` holds the keys as they were written.

    `folders` are those that it names, by their keys. `microphones` has the place of each.
    """

    path: Path
    document: Mapping[str, Any]
    setup: S_co
    language: str
    speech: str
    cameras: tuple[Camera, ...]
    folders: Mapping[str, Path]
    microphones: tuple[str, ...] = (IN_ROOM,)

    @property
    def copies(self) -> Mapping[Path, Path]:
        """These files of its `folders` are used, by their names in a recording. Raises OSError."""
        return {}

    def as_files(self) -> Mapping[str, str]:
        """Returns its texts for a recording, where each of its `folders` bears its key's name."""
        return {TABLE_FILE: tomli_w.dumps({**self.document, **{key: key for key in self.folders}})}

    def require_camera(self) -> None:
        """Raises BadInput if it does not say enough for a picture to be judged."""

    def rearranged(self, change: SetPlayers) -> Self:
        """A player who is given no seat keeps their old one. The `document` stays as it was.

        The other cameras lose whoever has moved, since someone else may sit at their mark.
        """
        if not self.cameras:
            return self
        new_names = dict(change.renamed)
        old, *others = (
            replace(each, seats={new_names.get(name, name): at for name, at in _kept(each, change)})
            for each in self.cameras
        )
        seats = {**old.seats, **dict(zip(change.players, change.seats or (), strict=False))}
        seats = {player: seats[player] for player in change.players if player in seats}
        stayed = [name for name, seat in seats.items() if has_stayed(old.seats.get(name), seat)]
        others = [
            replace(each, seats={name: each.seats[name] for name in stayed if name in each.seats})
            for each in others
        ]
        first = replace(old, pile=change.pile or old.pile, seats=seats)
        return replace(self, cameras=(first, *others))

    def after_seatings(self, changes: Iterable[SetPlayers]) -> Self:
        return reduce(lambda table, change: table.rearranged(change), changes, self)


def _kept(camera: Camera, change: SetPlayers) -> list[tuple[str, Point]]:
    """A player who leaves takes their mark along, even if another takes over their name."""
    taken = {new for _, new in change.renamed}.difference(dict(change.renamed))
    return [(name, seat) for name, seat in camera.seats.items() if name not in taken]


def has_stayed(was: Point | None, now: Point) -> bool:
    return was is not None and math.dist(was, now) < _NUDGED_SEAT


def named_under(key: str, files: Iterable[Sequence[Path]]) -> dict[Path, Path]:
    """Returns each file by its name in a recording, where a folder bears its key's name."""
    return {Path(key, path.parent.name, path.name): path for each in files for path in each}
