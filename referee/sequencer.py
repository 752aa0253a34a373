"""The one place where events, which detectors report late and out of order, are put in order."""

import heapq
import itertools
from collections.abc import Iterable

from engine.events import Event, Slap


class Sequencer:
    def __init__(self) -> None:
        self._waiting: list[tuple[float, int, Event]] = []
        self._arrival = itertools.count()  # keeps events of the same moment in their given order

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            heapq.heappush(self._waiting, (event.t, next(self._arrival), event))

    def take(self, until: float, slaps_until: float) -> Event | None:
        """The earliest event, if nothing that it must wait for can still come before it."""
        if not self._waiting:
            return None
        t, _, event = self._waiting[0]
        if t > (slaps_until if isinstance(event, Slap) else until):
            return None
        heapq.heappop(self._waiting)
        return event
