"""Follows a game's log, and keeps what the page shows: the latest call, and the final figures."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection
from dataclasses import dataclass
from statistics import median
from typing import Any

from engine.events import (
    Cancelled,
    Covered,
    Flinch,
    Flip,
    Moved,
    Ruling,
    SetPlayers,
    Slap,
    TakesPile,
    Wins,
)
from engine.tacocat.thresholds import STRONG_CONFIDENCE, UNDO_DEPTH
from referee.perception.report import Late
from referee.pipeline.judging import Line, as_json

_CLOSEST_SHOWN = 3
_SETTLES_S, _STOPS_S = 0.02, 0.18  # from a landing or a card's rest, and from a flinch's start


@dataclass(frozen=True)
class Call:
    """`number` counts the game's rulings from 1."""

    number: int
    ruling: Ruling
    picture: bytes | None

    def as_json(self) -> dict[str, Any]:
        return as_json(self.ruling) | {"number": self.number, "picture": bool(self.picture)}


class Board:
    """`photograph` gives the table at a moment. `specials` are the cards that need a gesture."""

    def __init__(self, specials: Collection[str], photograph: Callable[[float], bytes | None]):
        self._specials, self._photograph = specials, photograph
        self.call: Call | None = None
        self.flips_since_call = 0
        self._count = 0
        # As they stood after each pile that can still be taken back. No other picture is kept.
        self._closest = deque[list[Call]]([[]], maxlen=UNDO_DEPTH + 1)
        self._flip: Flip | None = None
        self._slaps: dict[str, Slap] = {}  # each player's first since that flip
        self._reactions = defaultdict[str, Counter[float]](Counter)  # to the flips before it
        self._moment = 0.0

    def add(self, line: Line) -> None:
        event = line.event if isinstance(line, Late) else line
        if isinstance(event, Covered):
            event = Flip(event.t, event.player, None)
        if isinstance(event, Flip) and event.counted:
            self._flip = event
        elif isinstance(event, Flip):
            for player, seconds in self._latest_reactions().items():
                self._reactions[player][seconds] += 1
            self._flip, self._slaps = event, {}
            self._moment, self.flips_since_call = event.t + _STOPS_S, self.flips_since_call + 1
        elif isinstance(event, Slap):
            self._slaps.setdefault(event.player, event)
            self._moment = event.t + _SETTLES_S
        elif isinstance(event, Flinch):
            self._moment = event.t + _STOPS_S
        elif isinstance(event, SetPlayers):
            self.call = None
        elif isinstance(event, Ruling):
            self._rule(event)

    def picture(self, number: int) -> bytes | None:
        calls = filter(None, (self.call, *self.closest_finishes()))
        return next((call.picture for call in calls if call.number == number), None)

    def closest_finishes(self) -> list[Call]:
        return self._closest[-1]

    def reactions(self) -> dict[str, dict[str, float]]:
        """Seconds from a card's rest to each player's hand, in races that needed no gesture."""
        times = defaultdict[str, list[float]](list)
        for player, counts in self._reactions.items():
            times[player] += counts.elements()
        for player, seconds in self._latest_reactions().items():
            times[player].append(seconds)
        return {
            player: {"races": len(own), "best": min(own), "usual": round(median(own), 3)}
            for player, own in times.items()
        }

    def _latest_reactions(self) -> dict[str, float]:
        flip = self._flip
        if flip is None or flip.card in self._specials or len(self._slaps) < 2:
            return {}
        sure = (slap for slap in self._slaps.values() if slap.confidence >= STRONG_CONFIDENCE)
        return {slap.player: round(max(slap.t - flip.t, 0.0), 3) for slap in sure}

    def _rule(self, ruling: Ruling) -> None:
        first = next(iter(self._slaps.values()), None)
        moment = first.t + _SETTLES_S if isinstance(ruling, Wins) and first else self._moment
        picture = None if isinstance(ruling, Cancelled | Moved) else self._photograph(moment)
        self._count += 1
        self.call, self.flips_since_call = Call(self._count, ruling, picture), 0
        is_taken_back = isinstance(ruling, Cancelled) and ruling.ruling == TakesPile.type
        if isinstance(ruling, TakesPile):
            timed = filter(_margin, [*self.closest_finishes(), self.call])
            self._closest.append(sorted(timed, key=_margin)[:_CLOSEST_SHOWN])
        elif is_taken_back and len(self._closest) > 1:
            self._closest.pop()


def _margin(call: Call) -> float:
    return getattr(call.ruling, "margin", None) or 0.0
