"""A report holds what the detectors have found, and how far each has got."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from audio.thuds import Thud


@dataclass(frozen=True)
class Report:
    """The events and thuds are new, and in any order. None is still to come before `settled`.

    The input has been read to `read_to`. That is None for a log, which has no delay. A picture
    that comes over the network may be behind that, at `picture_read_to`.
    """

    events: Sequence[Any]
    picture_settled: float
    sound_settled: float
    read_to: float | None
    thuds: Sequence[Thud] = ()
    thuds_settled: float = math.inf
    picture_read_to: float = math.inf

    @property
    def settled(self) -> float:
        return min(self.picture_settled, self.sound_settled)
