"""Follows a game's log, and keeps what the page shows: the latest call, and the final figures."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from statistics import median
from typing import Any

from engine.events import (
    Cancelled,
    Covered,
    Flinch,
    Flip,
    Ruling,
    SetPlayers,
    Slap,
    TakesPile,
    Wins,
)
from engine.tacocat.thresholds import STRONG_CONFIDENCE
from referee.pipeline import Line, as_json
from referee.report import Late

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
        self._piles: list[Call] = []
        self._turns: list[tuple[Flip | None, list[Slap]]] = [(None, [])]
        self._moment = 0.0

    def add(self, line: Line) -> None:
        event = line.event if isinstance(line, Late) else line
        if isinstance(event, Covered):
            event = Flip(event.t, event.player, None)
        if isinstance(event, Flip) and event.counted:
            self._turns[-1] = (event, self._turns[-1][1])
        elif isinstance(event, Flip):
            self._turns.append((event, []))
            self._moment, self.flips_since_call = event.t + _STOPS_S, self.flips_since_call + 1
        elif isinstance(event, Slap):
            self._turns[-1][1].append(event)
            self._moment = event.t + _SETTLES_S
        elif isinstance(event, Flinch):
            self._moment = event.t + _STOPS_S
        elif isinstance(event, SetPlayers):
            self.call = None
        elif isinstance(event, Ruling):
            self._rule(event)

    def picture(self, number: int) -> bytes | None:
        calls = filter(None, (self.call, *self._piles))
        return next((call.picture for call in calls if call.number == number), None)

    def closest_finishes(self) -> list[Call]:
        margins = [
            (getattr(call.ruling, "margin", None), call.number, call) for call in self._piles
        ]
        return [call for *_, call in sorted(m for m in margins if m[0])[:_CLOSEST_SHOWN]]

    def reactions(self) -> dict[str, dict[str, float]]:
        """Seconds from a card's rest to each player's hand, in races that needed no gesture."""
        times = defaultdict[str, list[float]](list)
        for flip, slaps in self._turns:
            firsts = {slap.player: slap for slap in reversed(slaps)}
            if flip and flip.card not in self._specials and len(firsts) > 1:
                for slap in firsts.values():
                    if slap.confidence >= STRONG_CONFIDENCE:
                        times[slap.player].append(max(slap.t - flip.t, 0.0))
        return {
            player: {"races": len(own), "best": round(min(own), 3), "usual": round(median(own), 3)}
            for player, own in times.items()
        }

    def _rule(self, ruling: Ruling) -> None:
        slaps = self._turns[-1][1]
        moment = slaps[0].t + _SETTLES_S if isinstance(ruling, Wins) and slaps else self._moment
        picture = None if isinstance(ruling, Cancelled) else self._photograph(moment)
        self._count += 1
        self.call, self.flips_since_call = Call(self._count, ruling, picture), 0
        if isinstance(ruling, TakesPile):
            self._piles.append(self.call)
        elif isinstance(ruling, Cancelled) and ruling.ruling == TakesPile.type and self._piles:
            self._piles.pop()
