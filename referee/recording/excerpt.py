"""An excerpt is the part of a recording that one call needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.codec import TIME_DECIMALS

_CLOCK_DECIMALS = 3  # This is Matroska's precision, so each frame keeps its distance from the next.


@dataclass(frozen=True)
class Span:
    """It runs from `start` to `end` of the recording. In the excerpt it begins `at` this time."""

    start: float
    end: float
    at: float = 0.0

    def __post_init__(self) -> None:
        for name in ("start", "end", "at"):
            object.__setattr__(self, name, round(getattr(self, name), _CLOCK_DECIMALS))

    def holds(self, t: float) -> bool:
        return self.start <= t <= self.end

    def placed(self, t: float) -> float:
        """Returns that time on the excerpt's clock."""
        return round(max(t - self.start, 0.0) + self.at, TIME_DECIMALS)


@dataclass(frozen=True)
class Excerpt:
    """It has the `sound` of some spans, and the `picture` of one or none.

    `files` are texts and `copies` the recording's own, each by its name in the excerpt. The `log`
    is what the referee had made of it. No call before `since` is the one of the `verdict`.
    """

    sound: Sequence[Span]
    picture: Span | None
    cameras: Sequence[int]
    files: Mapping[str, str]
    copies: Mapping[Path, Path]
    log: Sequence[Mapping[str, Any]]
    since: float
    verdict: Any

    @property
    def folders(self) -> dict[str, Path]:
        """An excerpt takes no folder whole."""
        return {}

    def as_files(self) -> Mapping[str, str]:
        return self.files
