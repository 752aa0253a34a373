"""Runs a practice round beside the page, on what one device sends."""

import threading
from typing import Any, Generic, Protocol, TypeVar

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


E = TypeVar("E", bound=Exercise, covariant=True)
P = TypeVar("P", bound=Exercise)


class PracticeRunner(Generic[E]):
    def __init__(self, feed: Feed, practice: E) -> None:
        self._feed, self.practice = feed, practice
        self._inbox: Inbox[FeedItem] = Inbox(_WAITING_FRAMES)
        self._is_stopped = False
        self._thread = threading.Thread(target=self._run, name="practice", daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def receive(self, feed: Feed, item: FeedItem) -> None:
        if feed is self._feed:
            self._inbox.put(item, isinstance(item, Frame), feed.is_file)

    def stop(self) -> None:
        self._is_stopped = True
        self._thread.join()

    def _run(self) -> None:
        try:
            while not self._is_stopped and not self.practice.is_done:
                if item := self._inbox.take(_PULSE_S):
                    self.practice.process(item)
        finally:
            self._inbox.shut()


def run_practice(devices: DeviceSet, feed: Feed, practice: P) -> PracticeRunner[P]:
    """It becomes the rig's listener, and files that stand in for devices start again."""
    devices.stop_files()
    runner = PracticeRunner(feed, practice)
    devices.listener = runner.receive
    devices.play_files()
    return runner
