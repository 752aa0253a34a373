"""The listeners need unbroken sound, and the rules need the game's clock. This joins the two."""

from collections import deque

import numpy as np

from audio.samples import SAMPLE_RATE, Floats
from audio.thresholds import voices as tuned

_REMEMBERED_BREAKS = 256  # Fewer fit into the sound whose words are still to come.


class SoundTimeline:
    """`seconds` is the length of the unbroken sound so far."""

    def __init__(self) -> None:
        self.seconds = 0.0
        # Each pair is a place in the sound, and what to add from there on to get the clock.
        self._offsets = deque[tuple[float, float]](maxlen=_REMEMBERED_BREAKS)

    def join(self, t: float, samples: Floats) -> Floats:
        """Returns a block that starts at `t`, after some silence if the sound had broken off."""
        gap = t - self.clock(self.seconds) if self._offsets else None
        missing = 0
        if gap is not None and gap > tuned.MAX_JITTER_SECONDS:
            missing = round(min(gap, tuned.LONGEST_FILL_SECONDS) * SAMPLE_RATE)
        self.seconds += missing / SAMPLE_RATE
        if gap is None or abs(gap) > tuned.MAX_JITTER_SECONDS:
            self._offsets.append((self.seconds, t - self.seconds))
        self.seconds += len(samples) / SAMPLE_RATE
        return np.pad(samples, (missing, 0)) if missing else samples

    def clock(self, seconds: float) -> float:
        """Returns the game's time of a place in the unbroken sound."""
        earlier = (offset for since, offset in reversed(self._offsets) if since <= seconds)
        return seconds + next(earlier, self._offsets[0][1])
