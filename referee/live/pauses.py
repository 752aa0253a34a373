"""A live game is paused because the table or a dialog asked for it, or a device is awaited."""

from collections.abc import Sequence

from referee.devices.faults import Fault
from referee.devices.feed import MICROPHONE, Feed


class Pauses:
    def __init__(self, feeds: Sequence[Feed]) -> None:
        self._feeds = feeds
        self._done_without: set[Feed] = set()
        self._holders: frozenset[str | None] = frozenset()  # None is the table itself.

    @property
    def is_asked(self) -> bool:
        return bool(self._holders)

    @is_asked.setter
    def is_asked(self, is_asked: bool) -> None:
        self._holders = frozenset({None} if is_asked else ())

    @property
    def is_on(self) -> bool:
        return self.is_asked or self.awaited is not None

    @property
    def awaited(self) -> Fault | None:
        self._done_without &= {feed for feed in self._feeds if feed.fault}
        faults = (feed.fault for feed in self._feeds if self._is_needed(feed))
        return next(filter(None, faults), None)

    def hold(self, holder: str | None) -> None:
        self._holders |= {holder}

    def release(self, holder: str) -> None:
        """Ends that holder's pause and no other."""
        self._holders -= {holder}

    def play_on(self) -> None:
        """Ends every pause, and does without any device that is away."""
        self.is_asked, self._done_without = False, {feed for feed in self._feeds if feed.fault}

    def _is_needed(self, feed: Feed) -> bool:
        """A table waits for no microphone that never worked, nor for one while another works."""
        fault = feed.fault
        is_absent = fault is not None and (
            fault.code in ("no_portaudio", "muted")
            or (not feed.has_delivered and fault.code in ("missing", "phone_away", "phone_waiting"))
        )
        is_spare = feed.kind == MICROPHONE and (is_absent or self._hears)
        return feed not in self._done_without and not is_spare

    @property
    def _hears(self) -> bool:
        microphones = (feed for feed in self._feeds if feed.kind == MICROPHONE)
        return any(feed.has_delivered and not feed.fault for feed in microphones)
