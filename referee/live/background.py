"""Runs a detector on a thread of its own, so that it holds up no game that keeps its own clock."""

import math
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby
from typing import Any

from referee.live.inbox import Inbox
from referee.media.file import SoundBlock
from referee.media.losses import SOUND
from referee.perception.detector import CatchesUp, Detector

_WAITING_FRAMES = 2  # Such limits are for each feed. A busy watcher skips frames, but sound waits.
_BEHIND_S, _WAITING_SOUND_S = 2.0, 60.0
_PULSE_S = 1.0


@dataclass(frozen=True)
class Found:
    """A `failure` has stopped the detector, and is raised again on the game's thread."""

    observations: Sequence[Any] = ()
    failure: BaseException | None = None


class _Order(Enum):
    FINISH = auto()
    STOP = auto()


class Background:
    """It returns nothing at once, and hands what it finds to `report`."""

    settled = math.inf

    def __init__(
        self, detector: Detector, sense: str, feeds: int, report: Callable[[Found], None]
    ) -> None:
        self._detector, self._report, self._is_an_ear = detector, report, sense == SOUND
        self._inbox = Inbox[Any](
            max(feeds, 1) * (_WAITING_SOUND_S if self._is_an_ear else _WAITING_FRAMES)
        )
        self._backlog_s = 0.0
        self._thread = threading.Thread(target=self._run, name="detector", daemon=True)
        self._thread.start()

    @property
    def is_behind(self) -> bool:
        waiting_s = self._inbox.fullness * _WAITING_SOUND_S
        return self._is_an_ear and max(waiting_s, self._backlog_s) > _BEHIND_S

    def process(self, item: Any) -> Sequence[Any]:
        self._inbox.put(item, item.end - item.t if isinstance(item, SoundBlock) else 1)
        return ()

    def finish(self) -> Sequence[Any]:
        self._inbox.put(_Order.FINISH)
        return ()

    def stop(self) -> None:
        """Returns once all that it was given has been reported."""
        self._inbox.put(_Order.STOP)
        self._thread.join()

    def _run(self) -> None:
        try:
            while True:
                entries = self._inbox.take_all(_PULSE_S)
                for order, run in groupby(entries, lambda e: e if isinstance(e, _Order) else None):
                    if order is _Order.STOP:
                        return
                    if found := self._detector.finish() if order else self._process(list(run)):
                        self._report(Found(found))
        except BaseException as error:
            self._report(Found(failure=error))
        finally:
            self._inbox.shut()

    def _process(self, items: Sequence[Any]) -> Sequence[Any]:
        self._backlog_s = items[-1].t - items[0].t
        if isinstance(self._detector, CatchesUp):
            return self._detector.process_all(items)
        return [found for item in items for found in self._detector.process(item)]
