"""Gives up one kind of work after another on a computer that cannot keep up."""

import math
from enum import IntEnum

from referee.errors import Warn

# It is behind if it never caught up in a stretch. The burst of reading a card is over sooner.
_STRETCH_S, _BEHIND_S, _GAIN_S = 2.0, 0.35, 0.15
# It takes work back after this much calm, which doubles with each relapse.
_CALM_S, _LONGEST_CALM_S = 15.0, 240.0
_LEAST_FPS = 15  # The networks were trained down to this rate.
_JITTER = 0.8


class Strain(IntEnum):
    """Each level includes those before it."""

    NONE = 0
    SPARING = 1  # The preview stops, and replays wait.
    THINNED = 2  # Every other frame is judged and recorded, and the errors grow with the gaps.
    DEAF = 3  # The sound is only recorded, and the frames are as few as will do.


_ADVICE = "Close other programs, and plug it in."
_WARNINGS = {
    Strain.SPARING: "calls come late. The preview stops, and replays wait.",
    Strain.THINNED: "it skips frames. Slaps are timed less finely, so more races are left to you.",
    Strain.DEAF: "it has stopped listening to the chant.",
}


class Pace:
    """It gives up no more than `most`. Times are the game's, in seconds."""

    def __init__(self, most: Strain, warn: Warn) -> None:
        self._most, self._warn, self._told = most, warn, Strain.NONE
        self.strain = Strain.NONE
        self._stretch_ends = self._calm_since = -math.inf
        self._least_s, self._least_before_s, self._calm_s = 0.0, 0.0, _CALM_S
        self._skipped, self._has_eased = 0, False
        self._kept_at: dict[str, float] = {}

    def note(self, now: float, late_s: float, skipped: int) -> None:
        """Something is judged `late_s` after it happened. Full queues have `skipped` so many."""
        self._least_s = min(self._least_s, late_s)
        if now < self._stretch_ends:
            return
        is_behind, has_skipped = self._least_s > _BEHIND_S, skipped > self._skipped
        if has_skipped or (is_behind and self._least_s > self._least_before_s - _GAIN_S):
            self._give_up_more()
        if is_behind or has_skipped or not self.strain:
            self._calm_since = now
        elif now - self._calm_since >= self._calm_s:
            self.strain, self._calm_since, self._has_eased = Strain(self.strain - 1), now, True
        self._least_before_s, self._least_s = self._least_s, math.inf
        self._stretch_ends, self._skipped = now + _STRETCH_S, skipped

    def keeps(self, camera: str, t: float, fps: float | None) -> bool:
        """Returns whether to use this frame. Even gaps cost less than a full queue's holes."""
        if self.strain >= Strain.THINNED:
            rate = _LEAST_FPS if self.strain is Strain.DEAF else max((fps or 0) / 2, _LEAST_FPS)
            if t - self._kept_at.get(camera, -math.inf) < _JITTER / rate:
                return False
        self._kept_at[camera] = t
        return True

    def _give_up_more(self) -> None:
        if self._has_eased:
            self._calm_s, self._has_eased = min(2 * self._calm_s, _LONGEST_CALM_S), False
        self.strain = Strain(min(self.strain + 1, self._most))
        if self.strain > self._told:
            self._told = self.strain
            self._warn(f"This computer cannot keep up, so {_WARNINGS[self.strain]} {_ADVICE}")
