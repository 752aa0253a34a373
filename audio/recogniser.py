"""What the chant listener asks of a speech engine."""

from dataclasses import dataclass
from typing import Protocol

from audio.samples import Floats


class UnsupportedChant(ValueError):
    """The engine cannot listen for these words, or in this language."""


@dataclass(frozen=True)
class Hearing:
    """A chant word, and a confidence from 0 to 1 in which 0.8 means very nearly certain."""

    word: str
    confidence: float


class Recogniser(Protocol):
    """An engine that has been set up for one chant."""

    def recognise(self, clip: Floats) -> Hearing | None:
        """The chant word that is all the speech in a clip of about a second, if there is one."""
