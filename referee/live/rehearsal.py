"""Runs the practice round beside the page, on the table camera's frames."""

import threading

from referee.devices.feed import Feed, Item
from referee.live.inbox import Inbox
from vision.cards import CardReader
from vision.frame import Frame
from vision.practice import Practice

_WAITING_FRAMES = 45
_PULSE_S = 0.1


class Rehearsal:
    def __init__(self, camera: Feed, players: int, reader: CardReader) -> None:
        self._camera, self.practice = camera, Practice(players, reader)
        self._inbox: Inbox[Frame] = Inbox(_WAITING_FRAMES)
        self._is_stopped = False
        self._thread = threading.Thread(target=self._run, name="practice", daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def receive(self, feed: Feed, item: Item) -> None:
        if feed is self._camera and isinstance(item, Frame):
            self._inbox.put(item, 1, feed.is_file)

    def stop(self) -> None:
        self._is_stopped = True
        self._thread.join()

    def _run(self) -> None:
        try:
            while not self._is_stopped and not self.practice.is_done:
                if frame := self._inbox.take(_PULSE_S):
                    self.practice.process(frame)
        finally:
            self._inbox.shut()
