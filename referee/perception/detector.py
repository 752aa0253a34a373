"""A detector turns frames or blocks of sound into observations."""

from collections.abc import Sequence
from typing import Any, Protocol, runtime_checkable


class Detector(Protocol):
    @property
    def settled(self) -> float:
        """No observation from before this time is still to come."""

    def process(self, item: Any, /) -> Sequence[Any]: ...

    def finish(self) -> Sequence[Any]:
        """Reports what it still holds, since its input has ended or broken off."""


@runtime_checkable
class WorksAhead(Protocol):
    """A detector may also begin on items before their turn, on other cores."""

    def prefetch(self, item: Any, /) -> Any:
        """Returns what `process` is to get for the item, or None if all before it must come first.

        It may be called on another thread.
        """

    def send_ahead(self) -> None:
        """Lets it work on the prefetched items as one batch."""


@runtime_checkable
class CatchesUp(Protocol):
    """A detector may also take a backlog at once, if that is quicker."""

    def process_all(self, items: Sequence[Any], /) -> Sequence[Any]: ...
