"""Sets up the detectors for a table, which fetches and loads their models."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from audio.chant import ChantListener, UnsupportedChant
from engine.events import Observation
from engine.tacocat import Edition
from engine.tacocat.house import OFF
from referee.errors import Warn
from referee.media import SoundBlock
from referee.pictures import read_taught
from referee.table import Table
from vision.cards import CardReader
from vision.eyes import Duties, Eyes
from vision.face import Face
from vision.frame import Camera
from vision.watcher import TableWatcher


class Detector(Protocol):
    """Takes frames or sound blocks. No observation before `settled` is still to come."""

    @property
    def settled(self) -> float: ...
    def process(self, item: Any, /) -> Sequence[Observation]: ...
    def finish(self) -> Sequence[Observation]: ...


class Watcher(Detector, Protocol):
    def uses(self, camera: int, /) -> bool: ...
    def rearrange(self, cameras: Sequence[Camera]) -> Sequence[Observation]: ...


@dataclass
class Ear:
    listener: ChantListener

    @property
    def settled(self) -> float:
        return self.listener.settled

    def process(self, block: SoundBlock) -> Sequence[Observation]:
        return self.listener.process(block.t, block.samples)

    def hurry(self) -> None:
        self.listener.hurry()

    def finish(self) -> Sequence[Observation]:
        return self.listener.finish()


def card_reader(*editions: Edition, taught: Sequence[Face] = ()) -> CardReader:
    """Knows each card by its label, by its word in the edition's own language, and as taught."""
    names = [(label, label) for edition in editions for label in edition.labels]
    names += [
        pair for edition in editions for pair in zip(edition.chant, edition.cards, strict=True)
    ]
    return CardReader(names, taught)


def watcher(table: Table, warn: Warn, sees_all: bool = False) -> Watcher | None:
    """See `Eyes` for `sees_all`."""
    camera, edition, house = table.cameras[0], table.setup.edition, table.setup.house
    if camera.pile is None:
        warn(f"{table.path} marks no pile for the first camera, so no card or slap is seen.")
        if not sees_all:
            return None
    elif table.unseated:
        warn(
            f"{table.path} has no seat for {', '.join(table.unseated)}, whose slaps are not seen. "
            "Every race is left to the table."
        )
    slow_races = dict.fromkeys(edition.specials, house.slap_seconds)
    cards = camera.pile and TableWatcher(
        camera,
        camera.pile,
        card_reader(edition, taught=taught_faces(table, warn)),
        slow_races,
    )
    duties = Duties(
        specials=edition.specials if table.checks_gestures else {},
        race_seconds=house.slap_seconds,
        looks_for_peeks=sees_all or house.calls["peek"] != OFF,
        sees_all=sees_all,
    )
    return Eyes(table.cameras, cards, duties)


def taught_faces(table: Table, warn: Warn) -> list[Face]:
    faces, strangers = read_taught(table.taught, warn) if table.taught else [], set()
    for face in faces:
        label = table.setup.edition.label_of(face.label)
        strangers |= set() if label else {face.label}
        face.label = label or face.label
    if strangers:
        warn(
            f"{', '.join(sorted(strangers))} in {table.taught}: this edition has no such card, so "
            f"it is left out. Name its folder one of {', '.join(table.setup.edition.labels)}."
        )
    return [face for face in faces if face.label not in strangers]


def ear(table: Table, warn: Warn) -> Ear | None:
    try:
        return Ear(ChantListener(table.setup.edition.chant, table.language))
    except UnsupportedChant as error:
        warn(f"{error} The game is judged without the chant.")
        return None
