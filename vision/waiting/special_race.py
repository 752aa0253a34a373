"""In a race on a special card, each slap is marked if its hand made no gesture."""

import math
from collections.abc import Sequence
from dataclasses import replace

from engine.events import Slap
from vision.frame import Frame
from vision.table.slaps.landings import second_landing
from vision.table.view.layout import PilePlace
from vision.waiting import thresholds as tuned
from vision.waiting.waiting_hand import WaitingHands


class SpecialRace:
    """Its card came to rest at `t`, and asks for this `gesture` within so many `seconds`."""

    def __init__(self, t: float, gesture: str, seconds: float, pile: PilePlace) -> None:
        self._t, self.ends, self._hands = t, t + seconds, WaitingHands(t, gesture, pile)
        self._stayed: dict[tuple[float, float], bool] = {}

    def marked(self, slap: Slap, frames: Sequence[Frame]) -> list[Slap]:
        """An arm that came down again, with time for a gesture between, made two slaps."""
        seen = slap.evidence
        if seen is None or not self._t <= seen.seen <= self.ends:
            return [slap]
        if (landing := (seen.seen, seen.direction)) not in self._stayed:  # Races are told again.
            direction = math.radians(seen.direction)
            self._stayed[landing] = self._hands.has_stayed(seen.seen, direction, frames)
        slap = replace(slap, stayed=self._stayed[landing])
        is_hasty = slap.stayed or seen.seen < self._t + tuned.HASTY_S
        if not is_hasty or seen.again is None or seen.again - seen.seen < tuned.SECOND_TRY_S:
            return [slap]
        first = replace(seen, again=None, hovered=0.0)
        return [replace(slap, error=seen.seen_error, evidence=first), second_landing(slap)]
