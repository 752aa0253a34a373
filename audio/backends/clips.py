"""For recognisers that take one cut-out word at a time."""

from dataclasses import dataclass
from typing import Protocol

from audio.samples import Floats


@dataclass(frozen=True)
class ClipReading:
    """A chant word, and a confidence from 0 to 1 in which 0.8 means very nearly certain."""

    word: str
    confidence: float


class Recogniser(Protocol):
    """One that has been set up for a chant."""

    def recognise(self, clip: Floats) -> ClipReading | None:
        """The chant word that is all the speech in a clip of about a second, if there is one."""
