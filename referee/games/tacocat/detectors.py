"""Sets up the detectors for a table, which fetches and loads their models."""

from collections.abc import Sequence
from typing import Any, Protocol

from audio.backends.choice import choose_engine
from audio.backends.keywords.engine import WhisperEngine
from audio.chant.listener import ChantListener, UnsupportedChant
from engine.events import Observation
from engine.house_rules import OFF
from engine.names import base_language
from engine.tacocat import Edition
from referee.errors import Warn
from referee.games.tacocat.table import TacoCatTable
from referee.media.file import SoundBlock
from referee.media.named_sounds import read_takes
from referee.media.pictures import read_taught
from vision.batch_worker import BatchWorker
from vision.camera_set import CameraSet, Duties
from vision.cards.face import Face
from vision.cards.reader import CardReader
from vision.frame import Camera
from vision.table.watcher import TableWatcher


class Detector(Protocol):
    """Takes frames or sound blocks. No observation before `settled` is still to come."""

    @property
    def settled(self) -> float: ...
    def prefetch(self, item: Any, /) -> Any:
        """It may begin on an item ahead of its turn, and returns what `process` is to get for it.

        None if it must first process all before it. It may be called on another thread.
        """

    def send_ahead(self) -> None:
        """After `prefetch` and before `process`: it may now work on those items as one batch."""

    def process(self, item: Any, /) -> Sequence[Observation]: ...
    def finish(self) -> Sequence[Observation]: ...


class Watcher(Detector, Protocol):
    def uses(self, camera: int, /) -> bool: ...
    def rearrange(self, cameras: Sequence[Camera]) -> Sequence[Observation]: ...


class ChantEar:
    def __init__(self, listener: ChantListener) -> None:
        self.listener, self.settled = listener, listener.settled
        self._lane = BatchWorker[SoundBlock, tuple[Sequence[Observation], float]](
            lambda blocks: [(listener.process(b.t, b.samples), listener.settled) for b in blocks]
        )

    def prefetch(self, block: SoundBlock) -> SoundBlock:
        if not self.listener.heeds_hurry:
            self._lane.add(block)
        return block

    def send_ahead(self) -> None:
        self._lane.send()

    def process(self, block: SoundBlock) -> Sequence[Observation]:
        heard, self.settled = self._lane.result(lambda: block)
        return heard

    def hurry(self) -> None:
        if self.listener.heeds_hurry:
            self.listener.hurry()

    def finish(self) -> Sequence[Observation]:
        heard, self.settled = self.listener.finish(), self.listener.settled
        return heard


def card_reader(*editions: Edition, taught: Sequence[Face] = ()) -> CardReader:
    """Knows each card by its label, by its word in the edition's own language, and as taught."""
    names = [(label, label) for edition in editions for label in edition.labels]
    names += [
        pair for edition in editions for pair in zip(edition.chant, edition.cards, strict=True)
    ]
    return CardReader(names, taught)


def watcher(
    table: TacoCatTable, warn: Warn, sees_all: bool = False, may_be_underway: bool = False
) -> Watcher | None:
    """See `Eyes` for `sees_all`, and `TableWatcher` for `may_be_underway`."""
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
        may_be_underway,
    )
    duties = Duties(
        specials=edition.specials if table.checks_gestures else {},
        race_seconds=house.slap_seconds,
        looks_for_peeks=sees_all or house.calls["peek"] != OFF,
        sees_all=sees_all,
    )
    return CameraSet(table.cameras, cards, duties)


def taught_faces(table: TacoCatTable, warn: Warn) -> list[Face]:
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


def ear(table: TacoCatTable, warn: Warn) -> ChantEar | None:
    chant, language = table.setup.edition.chant, base_language(table.language)
    takes = read_takes(table.enrolled, chant, warn) if table.enrolled else {}
    engine = choose_engine(chant, language, table.speech, takes, warn)
    try:
        listener = ChantListener(chant, language, engine)
    except UnsupportedChant as error:
        warn(f"{error} The game is judged without the chant.")
        return None
    if isinstance(engine, WhisperEngine) and (lacking := engine.lacks(chant)):
        warn(
            f"This chant is heard by its spelling, which is less sure: {', '.join(lacking)} "
            "could be taught to the referee, on its page under Chant."
        )
    return ChantEar(listener)
