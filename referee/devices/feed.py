"""A feed is a camera or a microphone, as the rest of the referee sees it."""

import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass

import numpy as np

from referee.devices.clock import now
from referee.devices.faults import DeviceError, Fault
from referee.media.file import SoundBlock
from vision.frame import Frame

CAMERA, MICROPHONE = "camera", "microphone"
_RATE_OVER_ITEMS = 60
_METER_RANGE_DB, _METER_FALL = 60.0, 0.02  # A full meter empties in about a second.
_RETRY_S = 1.0
_STALLED_S = 1.5
_SLOWEST_OPENING_S = 12.0  # A Worker starts, and Windows takes up to 5 s over some webcams.

FeedItem = Frame | SoundBlock
Listener = Callable[["Feed", FeedItem], None]


@dataclass(frozen=True)
class DeviceChoice:
    """The user may choose this device. `id` is what `--camera` or `--mic` takes."""

    id: str
    name: str


class Feed:
    """Hands each item to its listener on a thread of its own, stamped by `clock.now`.

    The latest item spent `delay_s` on its way to this computer.
    """

    is_file, delay_s = False, 0.0

    def __init__(self, kind: str, choice: DeviceChoice, listener: Listener) -> None:
        self.kind, self.choice, self._listener = kind, choice, listener
        self.picture: Frame | None = None
        self.level = 0.0
        self._times: deque[float] = deque(maxlen=_RATE_OVER_ITEMS)

    @property
    def fault(self) -> Fault | None:
        return None

    @property
    def is_withdrawn(self) -> bool:
        """It will never deliver again."""
        return False

    @property
    def has_delivered(self) -> bool:
        return bool(self._times)

    @property
    def fps(self) -> float | None:
        """The rate is measured, since a camera may promise 60 and send 15."""
        times = self._times.copy()
        is_enough = len(times) > 1 and times[-1] - times[0] > 0.5
        return (len(times) - 1) / (times[-1] - times[0]) if is_enough else None

    def deliver(self, item: FeedItem) -> None:
        if self._times and not 0 < item.t - self._times[-1] < _STALLED_S:
            self._times = deque([item.t], _RATE_OVER_ITEMS)
        else:
            self._times.append(item.t)
        if isinstance(item, Frame):
            self.picture = item
        else:
            peak_db = 20 * float(np.log10(np.nanmax(np.abs(item.samples), initial=1e-9)))
            self.level = min(max(1 + peak_db / _METER_RANGE_DB, self.level - _METER_FALL, 0), 1)
        self._listener(self, item)

    def close(self) -> None:
        """Let go of the device."""


class Device(Feed, ABC):
    """Drains the device without a break, so no item is stale, and reopens it when it fails."""

    _why_slow_to_open = "lost"

    def __init__(self, kind: str, choice: DeviceChoice, listener: Listener) -> None:
        super().__init__(kind, choice, listener)
        self._closing = threading.Event()
        self._fault: Fault | None = None
        self._overdue_at, self._why_overdue = now() + _SLOWEST_OPENING_S, self._why_slow_to_open
        self._thread = threading.Thread(target=self._run, name=kind, daemon=True)
        self._thread.start()

    @property
    def fault(self) -> Fault | None:
        is_overdue = now() > self._overdue_at
        return self._fault or (self._fault_of(self._why_overdue) if is_overdue else None)

    def close(self) -> None:
        self._closing.set()
        self._interrupt()
        self._thread.join(_STALLED_S)  # A driver that hangs must not hang the page.

    @abstractmethod
    def _items(self) -> Generator[FeedItem, None, None]:
        """Open the device and read it until it stops. Raises DeviceError."""

    def _interrupt(self) -> None:
        """End any wait in `_items`, for good. It is called on another thread."""

    def _flaw(self, item: FeedItem) -> str | None:
        """Returns the code of what makes the item useless, if any. Raises DeviceError to reopen."""
        return None

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                self._drain()
                self._fault = self._fault_of("lost")
            except DeviceError as error:
                was_there = self.has_delivered and error.code in ("missing", "unreachable")
                self._fault = self._fault_of("lost" if was_there else error.code)
            except Exception as error:  # Drivers raise what no manual lists.
                self._fault = Fault.unforeseen(self.kind, self.choice.name, error)
            self.level = 0.0
            self._closing.wait(_RETRY_S)

    def _drain(self) -> None:
        with closing(self._items()) as items:
            for item in items:
                if self._closing.is_set():
                    return
                if flaw := self._flaw(item):
                    self._why_overdue, self._fault = flaw, self._fault and self._fault_of(flaw)
                    continue
                self._overdue_at, self._why_overdue, self._fault = now() + _STALLED_S, "lost", None
                self.deliver(item)

    def _fault_of(self, code: str) -> Fault:
        return Fault(self.kind, self.choice.name, code)
