"""Queues what a device's thread sends, for the thread that works on it."""

import math
import threading
from collections import deque
from typing import Generic, TypeVar

from referee.devices.clock import now

T = TypeVar("T")


class Inbox(Generic[T]):
    """Each entry has a size, and the inbox is full when these add up to `room`."""

    def __init__(self, room: float) -> None:
        self._room, self._used = room, 0.0
        self._entries: deque[tuple[T, float]] = deque()
        self._changed = threading.Condition()
        self._is_shut = False
        self.skipped, self.skipped_at = 0, -math.inf

    @property
    def fullness(self) -> float:
        return self._used / self._room

    @property
    def is_empty(self) -> bool:
        return not self._entries

    def put(self, entry: T, size: float = 0.0, waits: bool = False) -> None:
        """When it is full, an entry of any size is skipped, unless its sender `waits`."""
        with self._changed:
            if waits:
                self._changed.wait_for(lambda: self._used < self._room or self._is_shut)
            if self._is_shut:
                return
            if size and self._used >= self._room:
                self.skipped, self.skipped_at = self.skipped + 1, now()
                return
            self._entries.append((entry, size))
            self._used += size
            self._changed.notify_all()

    def take(self, timeout: float | None = None) -> T | None:
        with self._changed:
            if not self._changed.wait_for(lambda: self._entries, timeout):
                return None
            entry, size = self._entries.popleft()
            self._used -= size
            self._changed.notify_all()
            return entry

    def take_all(self, timeout: float) -> list[T]:
        with self._changed:
            self._changed.wait_for(lambda: self._entries, timeout)
            entries = [entry for entry, _ in self._entries]
            self._entries.clear()
            self._used = 0.0
            self._changed.notify_all()
            return entries

    def shut(self) -> None:
        """Drops all entries, now and later, so that no sender waits for a reader that has gone."""
        with self._changed:
            self._is_shut = True
            self._entries.clear()
            self._changed.notify_all()
