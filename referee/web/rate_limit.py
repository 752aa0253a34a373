"""Keeps a stuck key or a runaway script from flooding the game and its log."""

import time
from collections import Counter
from collections.abc import Callable

from referee.limits import MOST_REQUESTS_A_SECOND
from referee.web.requests import Refusal


class RateLimit:
    """Each device has its own limit, so that one cannot shut out the others."""

    def __init__(
        self,
        clock: Callable[[], float] = time.monotonic,
        most: int = MOST_REQUESTS_A_SECOND,
        unit: str = "requests",
    ) -> None:
        self._clock, self._most, self._unit, self._second = clock, most, unit, 0
        self._asked = Counter[str | None]()

    def admit(self, device: str | None, count: int = 1) -> None:
        """Raises Refusal."""
        if (second := int(self._clock())) != self._second:
            self._second, self._asked = second, Counter()
        self._asked[device] += count
        if self._asked[device] > self._most:
            problem = f"This device has sent over {self._most} {self._unit} in a second"
            raise Refusal("bad_input", f"{problem}. Wait, and try again.")
