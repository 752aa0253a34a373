"""This interface is for recognisers that take one cut-out word at a time."""

from dataclasses import dataclass
from typing import Protocol

from audio.samples import Floats


@dataclass(frozen=True)
class ClipReading:
    """The `confidence` runs from 0 to 1, and 0.8 means very nearly certain."""

    word: str
    confidence: float


class Recogniser(Protocol):
    def recognise(self, clip: Floats) -> ClipReading | None:
        """Returns the chant word that is all the speech in a clip of about a second, if any is."""
