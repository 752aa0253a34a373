"""Sets up the detectors for a table, which fetches and loads their models."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from audio.chant import ChantListener, UnsupportedChant
from engine.events import Observation
from engine.tacocat import Edition
from referee.errors import Warn
from referee.media import SoundBlock
from referee.table import Table
from vision.cards import CardReader
from vision.frame import Camera
from vision.watcher import TableWatcher


class Detector(Protocol):
    """Takes frames or sound blocks. No observation before `settled` is still to come."""

    @property
    def settled(self) -> float: ...
    def process(self, item: Any, /) -> Sequence[Observation]: ...
    def finish(self) -> Sequence[Observation]: ...


class Watcher(Detector, Protocol):
    def rearrange(self, camera: Camera) -> Sequence[Observation]: ...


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


def card_reader(*editions: Edition) -> CardReader:
    """Knows each card by its label, and by its word in the edition's own language."""
    names = [
        (label, label) for edition in editions for label in (*edition.cards, *edition.specials)
    ]
    names += [
        pair for edition in editions for pair in zip(edition.chant, edition.cards, strict=True)
    ]
    return CardReader(names)


def watcher(table: Table, warn: Warn) -> Watcher | None:
    camera = table.cameras[0]
    if camera.pile is None:
        warn(f"{table.path} marks no pile for the first camera, so no card or slap is seen.")
        return None
    if table.unseated:
        warn(
            f"{table.path} has no seat for {', '.join(table.unseated)}, whose slaps are not seen. "
            "Every race is left to the table."
        )
    if len(table.cameras) > 1:
        warn("This version judges from the first camera only.")
    if table.taught:
        warn("This version reads cards by their printed names, and does not use taught cards.")
    return TableWatcher(camera, camera.pile, card_reader(table.setup.edition))


def ear(table: Table, warn: Warn) -> Ear | None:
    try:
        return Ear(ChantListener(table.setup.edition.chant, table.language))
    except UnsupportedChant as error:
        warn(f"{error} The game is judged without the chant.")
        return None
