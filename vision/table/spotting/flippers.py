"""This module says who flipped each card, and who gathered the pile."""

from collections import deque

from vision.frame import Image
from vision.table.spotting.moves import Move
from vision.table.spotting.seats import Seats

_KEPT_S = 5.0


class Flippers:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._overviews: deque[tuple[float, Image]] = deque()

    def add_step(self, t: float, overview: Image) -> None:
        self._overviews.append((t, overview))
        while t - self._overviews[0][0] > _KEPT_S:
            self._overviews.popleft()

    def name(self, flip: Move) -> str | None:
        """Call this for each flip that is reported, in order of time. It may be asked twice."""
        return self._seats.sure_player(flip)

    def gatherer(self, gather: Move) -> str | None:
        return self._seats.sure_player(gather)
