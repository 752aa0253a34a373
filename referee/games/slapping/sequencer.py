"""The one place where events, which detectors report late and out of order, are put in order."""

import heapq
import itertools
from collections.abc import Iterable

from engine.events import Covered, Din, Event, Flip, Gesture, Slap, Watching, Word


class Sequencer:
    def __init__(self) -> None:
        self._waiting: list[tuple[float, int, Event]] = []
        self._arrival = itertools.count()  # keeps events of the same moment in their given order

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            heapq.heappush(self._waiting, (event.t, next(self._arrival), event))

    def take(self, until: float, slaps_until: float, lead_ups_until: float) -> Event | None:
        """The earliest event, if nothing that it must wait for can still come before it.

        Flips, words and gestures also go once a slap up to `lead_ups_until` is waiting behind them.
        """
        if not self._waiting:
            return None
        t, _, event = self._waiting[0]
        slaps = (each.t for *_, each in self._waiting if isinstance(each, Slap))
        is_due = t <= (slaps_until if isinstance(event, Slap) else until)
        leads_up = isinstance(event, Flip | Covered | Word | Din | Gesture | Watching)
        if not (is_due or (leads_up and any(slap <= lead_ups_until for slap in slaps))):
            return None
        heapq.heappop(self._waiting)
        return event
