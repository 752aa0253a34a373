"""Sets up the chant's ear and a reader of the cards, which fetches and loads their models."""

import math
from collections.abc import Sequence

from audio.backends.choice import choose_engine
from audio.backends.keywords.engine import WhisperEngine
from audio.chant.listener import ChantListener
from audio.speech import UnsupportedChant
from engine.events import Observation
from engine.names import base_language
from engine.tacocat.editions import Edition, printed_names
from referee.errors import Warn
from referee.games.tacocat.table import TacoCatTable
from referee.media.file import SoundBlock
from referee.media.named_sounds import read_takes
from vision.batch_worker import BatchWorker
from vision.cards.face import Face
from vision.cards.reader import CardReader


class ChantEar:
    def __init__(self, listener: ChantListener) -> None:
        self.listener, self.settled = listener, listener.settled
        self._worker = BatchWorker[SoundBlock, tuple[Sequence[Observation], float]](
            lambda blocks: [(listener.process(b.t, b.samples), listener.settled) for b in blocks]
        )

    def prefetch(self, block: SoundBlock) -> SoundBlock:
        if not self.listener.heeds_hurry:
            self._worker.add(block)
        return block

    def send_ahead(self) -> None:
        self._worker.send()

    def process(self, block: SoundBlock) -> Sequence[Observation]:
        heard, self.settled = self._worker.result(lambda: block)
        return heard

    def hurry(self) -> None:
        if self.listener.heeds_hurry:
            self.listener.hurry()

    def finish(self) -> Sequence[Observation]:
        heard, self.settled = self.listener.finish(), self.listener.settled
        return heard


class NoWords:
    """With this ear the sound is heard only for its thuds."""

    settled = math.inf

    def process(self, block: SoundBlock) -> Sequence[Observation]:
        return ()

    def hurry(self) -> None:
        pass

    def finish(self) -> Sequence[Observation]:
        return ()


def card_reader(*editions: Edition, taught: Sequence[Face] = ()) -> CardReader:
    return CardReader(printed_names(*editions), taught)


def chant_ear(table: TacoCatTable, warn: Warn) -> ChantEar | None:
    chant, language = table.setup.edition.chant, base_language(table.language)
    takes = read_takes(table.enrolled, chant, warn) if table.enrolled else {}
    engine = choose_engine(chant, language, table.speech, takes, warn)
    try:
        listener = ChantListener(chant, language, engine, table.setup.edition.special_names)
    except UnsupportedChant as error:
        warn(f"{error} The game is judged without the chant.")
        return None
    if isinstance(engine, WhisperEngine) and (lacking := engine.lacks(chant)):
        warn(
            f"This chant is heard by its spelling, which is less sure: {', '.join(lacking)} "
            "could be taught to the referee, on its page under Chant."
        )
    return ChantEar(listener)
