"""During set-up, the players try the chant on the referee, or teach it their own."""

from collections.abc import Sequence

from audio.backends.keywords.enrolment import ChantEnrolment
from audio.chant.listener import ChantListener
from engine.events import Word
from engine.slapping.thresholds import STRONG_CONFIDENCE
from engine.tacocat import Edition
from engine.tacocat.chant_trust import RIGHT_WORDS_A_PLAYER
from referee.media.file import SoundBlock


class ChantTrial:
    """The players chant until the referee has heard a long enough `run` of words in order."""

    def __init__(self, listener: ChantListener, edition: Edition, players: Sequence[str]) -> None:
        self._listener, self.edition, self.players = listener, edition, tuple(players)
        self.needed = max(len(edition.chant), RIGHT_WORDS_A_PLAYER * len(players))
        self.run = 0
        self.latest: str | None = None

    @property
    def is_done(self) -> bool:
        return self.run >= self.needed

    def process(self, block: SoundBlock) -> None:
        chant = self.edition.chant
        for word in self._listener.process(block.t, block.samples):
            if not isinstance(word, Word) or word.word not in chant:
                continue
            if word.confidence >= STRONG_CONFIDENCE and not self.is_done:
                follows = self.latest == chant[chant.index(word.word) - 1]
                self.run, self.latest = self.run + 1 if follows else 1, word.word


class ChantLesson:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.enrolment = edition, ChantEnrolment(edition.chant)

    @property
    def is_done(self) -> bool:
        return self.enrolment.wanted is None

    def process(self, block: SoundBlock) -> None:
        self.enrolment.add(block.samples)
