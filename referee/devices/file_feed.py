"""Plays files in place of cameras and microphones, at their real pace."""

import heapq
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from referee.devices.clock import now
from referee.devices.faults import DeviceError, Fault
from referee.devices.feed import CAMERA, DeviceChoice, Feed, FeedItem, Listener
from referee.media.file import MediaFile, arrival
from referee.media.losses import Loss

_BETWEEN_LOOPS_S = 0.5


def file_id(file: MediaFile) -> str:
    return str(file.path) if file.channel is None else f"{file.path}#{file.channel + 1}"


class FileFeed(Feed):
    is_file = True

    def __init__(self, kind: str, file: MediaFile, listener: Listener) -> None:
        super().__init__(kind, DeviceChoice(file_id(file), file.path.name), listener)
        self.file = file
        self.error: Exception | None = None

    @property
    def fault(self) -> Fault | None:
        if isinstance(error := self.error, DeviceError):
            return Fault(self.kind, self.choice.name, error.code)
        return None if error is None else Fault.unforeseen(self.kind, self.choice.name, error)

    def items(self) -> Iterator[tuple["FileFeed", FeedItem | Loss]]:
        track = self.file.picture_items() if self.kind == CAMERA else self.file.sound_items()
        return ((self, item) for item in track)


class FilePlayer:
    """Plays the files together from `start` seconds in, with their 0 s at `zero` on the clock.

    A listener that is slow holds it up, and so misses nothing. With no `on_end`, it loops.
    """

    def __init__(
        self,
        feeds: Sequence[FileFeed],
        zero: float,
        start: float = 0.0,
        on_end: Callable[[], None] | None = None,
    ) -> None:
        self._feeds, self._on_end, self._stopping = feeds, on_end, threading.Event()
        self._thread = threading.Thread(target=self._run, args=(zero, start), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self, zero: float, start: float) -> None:
        try:
            self._set_error(None)
            while self._play_once(zero, start) and self._on_end is None:
                self._stopping.wait(_BETWEEN_LOOPS_S)
                zero, start = now(), 0.0
        except Exception as error:  # A file's drive may have been pulled out.
            self._set_error(error)
        finally:
            if self._on_end and not self._stopping.is_set():
                self._on_end()

    def _set_error(self, error: Exception | None) -> None:
        for feed in self._feeds:
            feed.error = error

    def _play_once(self, zero: float, start: float) -> bool:
        """Returns whether it ran to the end."""
        tracks = (feed.items() for feed in self._feeds)
        for feed, item in heapq.merge(*tracks, key=lambda each: arrival(each[1])):
            if self._stopping.wait(max(zero + arrival(item) - now(), 0)):
                break
            if isinstance(item, Loss):
                if item.until > start:  # Live play would blame someone for what it has missed.
                    feed.error = DeviceError("damaged")
                    return False
            elif item.t >= start:
                feed.deliver(replace(item, t=zero + item.t))
        return not self._stopping.is_set()
