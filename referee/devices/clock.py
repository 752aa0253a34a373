"""The one clock that stamps every frame and every block of sound."""

import math
from time import perf_counter as now

__all__ = ["DeviceClock", "now"]

_DRIFT = 5e-4  # crystals differ by a tenth of this
_LONGEST_DELAY_S = 0.5  # a later stamp is from a clock that jumped, or that counts frames


class DeviceClock:
    """Moves a device's own stamps onto our clock. They are steadier than times of arrival.

    The item that came most promptly sets the offset. Stamps that stand still are not used.
    """

    def __init__(self) -> None:
        self._offset, self._stamp, self._latest = math.inf, -math.inf, -math.inf

    def place(self, stamp: float | None, arrived: float) -> float:
        """Never later than `arrived`, unless that is needed to keep the order."""
        t = arrived
        if stamp is not None and stamp > self._stamp:
            self._offset += _DRIFT * min(stamp - self._stamp, 1.0)
            if not 0 <= arrived - stamp - self._offset <= _LONGEST_DELAY_S:
                self._offset = arrived - stamp
            t = stamp + self._offset
        self._stamp = self._stamp if stamp is None else stamp
        self._latest = max(t, self._latest + 0.001)  # the step of Matroska's clock
        return self._latest
