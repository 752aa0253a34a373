"""Runs a practice round beside the page, on what one device sends."""

import threading
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from referee.devices.device_set import DeviceSet
from referee.devices.feed import Feed, FeedItem
from referee.live.inbox import Inbox
from vision.frame import Frame

_WAITING_FRAMES = 45
_PULSE_S = 0.1


class Exercise(Protocol):
    @property
    def is_done(self) -> bool: ...

    def process(self, item: Any, /) -> object: ...


E = TypeVar("E", bound=Exercise)


class PracticeRunner:
    """A session has one runner, which runs one `practice` at a time on a thread of its own."""

    def __init__(self, devices: DeviceSet) -> None:
        self._devices, self._is_stopped = devices, False
        self._running: tuple[threading.Thread, Callable[[Any], None]] | None = None
        self.practice: Exercise | None = None

    def begin(self, feed: Feed | None, practice: E, on_stop: Callable[[E], None]) -> None:
        """Files that stand in for devices start again. `on_stop` gets the practice, done or not."""

        def receive(sender: Feed, item: FeedItem) -> None:
            if sender is feed:
                inbox.put(item, isinstance(item, Frame), sender.is_file)

        def run() -> None:
            try:
                while not self._is_stopped and not practice.is_done:
                    if item := inbox.take(_PULSE_S):
                        practice.process(item)
            finally:
                inbox.shut()

        self.stop()
        self._devices.stop_files()
        inbox = Inbox[FeedItem](_WAITING_FRAMES)
        thread = threading.Thread(target=run, name="practice", daemon=True)
        self.practice, self._running, self._is_stopped = practice, (thread, on_stop), False
        thread.start()
        self._devices.listener = receive
        self._devices.play_files()

    def stop_if_done(self) -> None:
        if self._running and not self._running[0].is_alive():
            self.stop()

    def stop(self) -> None:
        if self._running:
            thread, on_stop = self._running
            self._is_stopped = True
            thread.join()
            on_stop(self.practice)
            self.practice = self._running = self._devices.listener = None
