"""This module lets work on frames or sound run ahead of their turn, on another core."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, TypeVar

T = TypeVar("T")
R = TypeVar("R")


class BatchWorker(Generic[T, R]):
    """It gives batches to `work` in order, which returns a result for each item.

    One thread may add and send, while another takes the results of what was sent.
    """

    def __init__(self, work: Callable[[Sequence[T]], Sequence[R]]) -> None:
        self._work, self._thread = work, ThreadPoolExecutor(1, "prefetch")
        self._batch: list[T] = []
        self._sent: deque[Future[Sequence[R]]] = deque()
        self._done: deque[R] = deque()

    @property
    def is_ahead(self) -> bool:
        return bool(self._done or self._sent)

    def add(self, item: T) -> None:
        self._batch.append(item)

    def send(self) -> None:
        if self._batch:
            self._sent.append(self._thread.submit(self._work, self._batch))
            self._batch = []

    def result(self, item: Callable[[], T]) -> R:
        """Returns the next result. If the worker is not ahead, it works on `item` here and now."""
        if not self._done:
            self._done += self._sent.popleft().result() if self._sent else self._work([item()])
        return self._done.popleft()
