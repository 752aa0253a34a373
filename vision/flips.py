"""Works out a flip from the recent looks: which card, when it came to rest, and from whom."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from engine.events import Flip
from vision.cards import PILE_VIEWS, CardReader, Reading
from vision.frame import Image
from vision.history import History
from vision.masks import grown, square
from vision.scene import Look
from vision.seats import Seats

_INK_SIDE_PX = 200  # strokes of print are 1 to 2 px wide at this size
_INK_LEVELS = 50  # darker than its surroundings by this much; creases in skin are fainter
_CARD_INK_SHARE = 0.004  # of the close-up: half a card's print
_GLIMPSES_TRIED = 4
_IN_PLACE_CORRELATION = 0.55  # with the card at rest, a third of it under the hand
_CARRY_S = (0.45, 0.07)  # before a card rests: it is on its way, and no slap has set out yet
_SURE_OF_SEAT = 0.9


@dataclass(frozen=True)
class Glimpse:
    """A look, and the print in it that was not there before."""

    look: Look
    ink: Image


@dataclass(frozen=True)
class Found:
    flip: Flip
    look: Look  # the one that showed the card
    direction: float | None  # from which the card came


class FlipFinder:
    def __init__(self, reader: CardReader, history: History, seats: Seats) -> None:
        self._reader, self._history, self._seats = reader, history, seats
        self._known = [history.now]  # the pile when last in plain view, and each card since
        self._tried: set[float] = set()
        self.latest: Flip | None = None

    def pile_is(self, look: Look) -> None:
        """Everything on the pile in this look is accounted for."""
        self._known = [look]
        self._tried.clear()

    def count(self, found: Found) -> None:
        self.latest = found.flip
        self._known.append(found.look)

    @property
    def has_glimpsed(self) -> bool:
        """Whether a card has been counted since the pile was last in plain view."""
        return len(self._known) > 1

    def in_plain_view(self, look: Look) -> Found:
        """The flip that changed the pile. Its card is None if no new name can be read."""
        reading = self._read(look, PILE_VIEWS) or self._first_read(self.glimpses()[:2])[1]
        return self.found(Glimpse(look, _ink(look) & ~self._known_ink()), reading)

    def glimpses(self) -> list[Glimpse]:
        """Looks in which a card may have shown between the hands, the most promising first."""
        unknown = ~self._known_ink()
        looks = self._history.between(self._known[-1].t, self._history.now.t)
        found = [Glimpse(look, _ink(look) & unknown) for look in looks]
        found = [glimpse for glimpse in found if glimpse.ink.mean() > _CARD_INK_SHARE]
        return sorted(found, key=lambda glimpse: -glimpse.ink.mean())

    def glimpsed(self, glimpses: Sequence[Glimpse]) -> Found | None:
        """The flip of a card that hands have covered since, if a glimpse shows its name."""
        glimpse, reading = self._first_read(glimpses[:_GLIMPSES_TRIED])
        return self.found(glimpse, reading) if glimpse else None

    def found(self, glimpse: Glimpse, reading: Reading | None) -> Found:
        t = self._rest_time(glimpse)
        way = self._history.way_in(t - _CARRY_S[0], t - _CARRY_S[1])
        way = way or self._history.way_in(self._known[-1].t - _CARRY_S[0], t)
        card, confidence = (reading.card, reading.confidence) if reading else (None, 1.0)
        flip = Flip(t, self.player(way) if way else None, card, round(confidence, 2))
        return Found(flip, glimpse.look, way[0] if way else None)

    def player(self, way: tuple[float, float]) -> str | None:
        """None unless the whole way is one player's: a wrong name would make a false foul."""
        (arriving, _), (setting_out, chance) = map(self._seats.nearest, way)
        return arriving if arriving == setting_out and chance >= _SURE_OF_SEAT else None

    def _first_read(self, glimpses: Sequence[Glimpse]) -> tuple[Glimpse | None, Reading | None]:
        for rank, glimpse in enumerate(glimpses):
            views = PILE_VIEWS if rank == 0 else [PILE_VIEWS[rank % len(PILE_VIEWS)]]
            if reading := self._read(glimpse.look, views):
                return glimpse, reading
        return None, None

    def _read(self, look: Look, views: Sequence[tuple[int, int]]) -> Reading | None:
        if look.t in self._tried:
            return None
        self._tried.add(look.t)
        return self._reader.new_card(look.close_up, [old.close_up for old in self._known], views)

    def _known_ink(self) -> Image:
        return grown(np.any([_darkness(old) > _INK_LEVELS / 2 for old in self._known], axis=0), 3)

    def _rest_time(self, glimpse: Glimpse) -> float:
        """The first moment at which the new print lay where it lies in the glimpse."""
        around = grown(glimpse.ink, 5)
        if not around.any():
            return glimpse.look.t
        final = _darkness(glimpse.look)[around][None]
        for earlier in self._history.between(self._known[-1].t, glimpse.look.t):
            then = _darkness(earlier)[around][None]
            likeness = cv2.matchTemplate(then, final, cv2.TM_CCOEFF_NORMED)
            if likeness.item() > _IN_PLACE_CORRELATION:
                return earlier.t
        return glimpse.look.t


def _ink(look: Look) -> Image:
    return _darkness(look) > _INK_LEVELS


def _darkness(look: Look) -> Image:
    """How much darker each pixel of the close-up is than its surroundings."""
    grey = cv2.cvtColor(look.close_up, cv2.COLOR_BGR2GRAY)
    zoom = _INK_SIDE_PX / max(grey.shape)
    small = cv2.resize(grey, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    return cv2.morphologyEx(small, cv2.MORPH_BLACKHAT, square(5))
