"""Reads and writes the tags in which a saved film notes what its packets would not show."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

from referee.media.decoding.packets import Stretch

_LEAD_IN, _PACE, _DAMAGED = "REFEREE_LEAD_IN", "REFEREE_PACE", "REFEREE_DAMAGED"
_REAL = "real"
_SECONDS = r"\d{1,9}\.\d+"


@dataclass(frozen=True)
class FileTags:
    """A trimmed video keeps a `lead_in` of so many seconds, on which its first frames depend.

    The file that it was copied from was `damaged` in these stretches.
    """

    lead_in: float = 0.0
    is_pace_known: bool = False
    damaged: tuple[Stretch, ...] = ()

    @classmethod
    def read(cls, tags: Mapping[str, str]) -> "FileTags":
        lead_in = re.fullmatch(_SECONDS, tags.get(_LEAD_IN, ""))
        stretches = re.findall(rf"({_SECONDS})-({_SECONDS}|inf)", tags.get(_DAMAGED, ""))
        damaged = tuple(sorted((float(since), float(until)) for since, until in stretches))
        return cls(float(lead_in[0]) if lead_in else 0.0, tags.get(_PACE) == _REAL, damaged)

    def as_tags(self) -> dict[str, str]:
        # A stretch is widened to whole milliseconds, as the packets' times are rounded to them.
        stretches = (
            f"{math.floor(since * 1000) / 1000:.3f}-{until + 0.0005:.3f}"
            for since, until in self.damaged
        )
        tags = {
            _LEAD_IN: f"{self.lead_in:.3f}" if self.lead_in else "",
            _PACE: _REAL if self.is_pace_known else "",
            _DAMAGED: " ".join(stretches),
        }
        return {name: value for name, value in tags.items() if value}
