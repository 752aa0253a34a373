"""One clock stamps every frame and every block of sound."""

import math
from time import perf_counter as now

from audio.samples import SAMPLE_RATE, Floats
from referee.media.file import SoundBlock

__all__ = ["CameraClock", "SoundClock", "now"]

_DRIFT = 5e-4  # Crystals differ by a tenth of this.
_STEP_S = 0.001  # This is the step of Matroska's clock.
_LATE_S = 0.015  # A busy computer's prompt items are less late than this.
_LONGEST_DELAY_S = 0.5  # A later stamp is from a clock that jumped, or that counts frames.
_LATE_FRAMES_FOR_S, _LATE_SOUND_FOR_S = 2.0, 0.4  # A mere delay is made up sooner.


class CameraClock:
    """Moves a camera's own stamps onto our clock. They are steadier than times of arrival.

    The frame that came most promptly sets the offset. Stamps that stand still are not used.
    """

    def __init__(self) -> None:
        self._offset, self._stamp, self._latest = math.inf, -math.inf, -math.inf
        self._prompt_at, self._least_lead = -math.inf, math.inf

    def place(self, stamp: float | None, arrived: float) -> float:
        """Returns the frame's time. It is later than `arrived` only to keep the order."""
        t = arrived
        if stamp is not None and stamp != self._stamp:
            self._follow(stamp, arrived)
            self._stamp, t = stamp, stamp + self._offset
        self._latest = max(t, self._latest + _STEP_S)
        return self._latest

    def _follow(self, stamp: float, arrived: float) -> None:
        lead = arrived - stamp
        self._offset += _DRIFT * min(abs(stamp - self._stamp), 1.0)
        self._least_lead = min(self._least_lead, lead)
        if stamp < self._stamp or not 0 <= lead - self._offset <= _LONGEST_DELAY_S:
            self._offset = lead
        elif lead - self._offset > _LATE_S:
            if arrived - self._prompt_at < _LATE_FRAMES_FOR_S:
                return
            self._offset = self._least_lead
        self._prompt_at, self._least_lead = arrived, math.inf


class SoundClock:
    """Times sound by its count of samples, since a stream's own clock may read zero.

    Not every system tells of lost samples. So a late block is held back until a prompt one shows
    that it was only delayed. If none comes, samples were lost, and the count skips them.
    """

    def __init__(self) -> None:
        self._offset, self._least_lead, self._latest = -math.inf, math.inf, -math.inf
        self._count, self._held_since = 0, 0.0
        self._held: list[tuple[float, Floats]] = []

    def place(self, samples: Floats, arrived: float) -> list[SoundBlock]:
        """Returns the blocks whose time is now known."""
        self._held_since = self._held_since if self._held else arrived
        self._held.append((self._count / SAMPLE_RATE, samples))
        self._count += len(samples)
        self._offset += _DRIFT * len(samples) / SAMPLE_RATE
        self._least_lead = min(self._least_lead, arrived - self._count / SAMPLE_RATE)
        lateness = self._least_lead - self._offset
        if lateness > _LATE_S and arrived - self._held_since < _LATE_SOUND_FOR_S:
            return []
        if not 0 <= lateness <= _LATE_S:
            self._offset = self._least_lead
        blocks = []
        for start, held in self._held:
            self._latest = max(start + self._offset, self._latest + _STEP_S)
            blocks.append(SoundBlock(self._latest, held))
        self._held, self._least_lead = [], math.inf
        return blocks
