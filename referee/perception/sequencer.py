"""Puts events in the order of time, since detectors report them late and out of order."""

import heapq
import itertools
from collections.abc import Iterable
from typing import Any

from referee.perception.report import Report


class Sequencer:
    def __init__(self) -> None:
        self._waiting: list[tuple[float, int, Any]] = []
        self._arrival = itertools.count()  # This keeps events of one moment in their given order.

    def add(self, events: Iterable[Any]) -> None:
        for event in events:
            heapq.heappush(self._waiting, (event.t, next(self._arrival), event))

    def take(self, report: Report, state: Any) -> Any:
        """Returns the earliest event, or None if one that it must wait for may still come."""
        if self._waiting and self._is_due(self._waiting[0][2], report, state):
            return heapq.heappop(self._waiting)[2]
        return None

    def _is_due(self, event: Any, report: Report, state: Any) -> bool:
        return bool(event.t <= report.settled)
