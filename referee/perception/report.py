"""What the detectors hand on, and how far each has got."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from audio.thuds import Thud
from engine.events import Event


@dataclass(frozen=True)
class Late:
    """An event that the rules took in at `t`, when their clock had already passed it."""

    t: float
    event: Event


TAKEN_AT = "taken_at"  # its field in the log


@dataclass(frozen=True)
class Report:
    """New events, in any order, and new thuds. None is still to come before its sense has settled.

    The input has been read to `read_to`, which is None for a log: that has no delay.
    """

    events: Sequence[Event]
    picture_settled: float
    sound_settled: float
    read_to: float | None
    thuds: Sequence[Thud] = ()
    thuds_settled: float = math.inf

    @property
    def settled(self) -> float:
        return min(self.picture_settled, self.sound_settled)
