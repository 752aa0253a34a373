"""Reads ahead of the judging on a thread of its own, so that the detectors use every core."""

import atexit
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Generic, TypeVar

from vision.frame import Frame

T = TypeVar("T")

# A batch holds a dozen frames, on which the networks need half the time that they need one by one.
_BATCH_BYTES, _BATCH_ITEMS = 8_000_000, 64
_BATCHES_AHEAD = 8  # That is enough to go on with while a card is read.
_LONGEST_STOP_S = 1.0


@dataclass
class _Batch(Generic[T]):
    items: list[T] = field(default_factory=list)
    size: int = 0
    is_last: bool = False
    failure: Exception | None = None


def prefetched(
    items: Iterable[T], prefetch: Callable[[T], T | None], send: Callable[[], None]
) -> Iterator[T]:
    """Yields each item as `prefetch` has left it, once `send` has been called after that.

    If `prefetch` declines an item, with None, the next is not read until that one is done with.
    """
    reader = _Reader(items, prefetch, send)
    atexit.register(reader.stop)  # Python aborts if it ends while a thread is inside OpenCV.
    try:
        while True:
            batch = reader.batches.get()
            yield from batch.items
            if batch.failure:
                raise batch.failure
            if batch.is_last:
                return
            reader.done.put(True)
    finally:
        reader.stop()
        atexit.unregister(reader.stop)


class _Reader(Generic[T]):
    """`done` gets True for each batch that is done with, and False when no more are wanted."""

    def __init__(
        self, items: Iterable[T], prefetch: Callable[[T], T | None], send: Callable[[], None]
    ) -> None:
        self._items, self._prefetch, self._send = items, prefetch, send
        self.batches, self.done = SimpleQueue[_Batch[T]](), SimpleQueue[bool]()
        self._batch, self._ahead, self._is_stopped = _Batch[T](), 0, False
        self._thread = threading.Thread(target=self._run, name="prefetch", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._is_stopped = True
        self.done.put(False)
        self._thread.join(_LONGEST_STOP_S)

    def _run(self) -> None:
        try:
            try:
                self._read()
            finally:
                self._send()
        except Exception as error:  # It is raised in its turn.
            self._batch.failure = error
        self._batch.is_last = True
        self.batches.put(self._batch)

    def _read(self) -> None:
        for item in self._items:
            batch, lighter = self._batch, self._prefetch(item)
            batch.items.append(item if lighter is None else lighter)
            batch.size += lighter.image.nbytes if isinstance(lighter, Frame) else 0
            if lighter is None or batch.size >= _BATCH_BYTES or len(batch.items) >= _BATCH_ITEMS:
                self._hand_over(0 if lighter is None else _BATCHES_AHEAD)
            if self._is_stopped:
                return

    def _hand_over(self, most_ahead: int) -> None:
        self._send()
        self.batches.put(self._batch)
        self._batch, self._ahead = _Batch(), self._ahead + 1
        while self._ahead > most_ahead and self.done.get():
            self._ahead -= 1
