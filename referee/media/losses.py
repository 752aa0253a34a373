"""Describes the stretches of a picture or a sound that cannot be used."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

PICTURE, SOUND = "picture", "sound"
_CUT_WORD_S = 0.15
_DOUBTFUL_CONFIDENCE = 0.75  # The rules of both games make only a suggestion of it.

T = TypeVar("T")


@dataclass(frozen=True)
class Loss:
    """Nothing of this `sense` can be used from `t` until `until`, which may be its track's end.

    The file at `path` is `damaged` between those two times. A silence has none.
    """

    sense: str
    t: float
    until: float
    damaged: tuple[float, float] | None = None
    is_to_the_end: bool = False
    camera: int = 0
    path: Path = Path()
    microphone: int = 0

    def may_have_cut(self, word_t: float) -> bool:
        """Returns whether a word that seems to begin then may have begun in this damage."""
        return self.damaged is not None and self.t <= word_t <= self.until + _CUT_WORD_S


def doubted(observation: T) -> T:
    """Returns the observation with so little confidence that nobody can be penalised for it."""
    held: Any = observation
    if getattr(held, "confidence", 0.0) <= _DOUBTFUL_CONFIDENCE:
        return observation
    less_sure: T = replace(held, confidence=_DOUBTFUL_CONFIDENCE)
    return less_sure
