"""Taco Cat's board has a picture of the latest ruling, and the figures for the game's end."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from itertools import takewhile
from statistics import median

from engine.events import (
    Cancelled,
    Covered,
    Distrust,
    Flinch,
    Flip,
    Gesture,
    Moved,
    Ruling,
    SetPlayers,
    Slap,
    TakesPile,
    Trust,
    Wins,
)
from engine.ledger import Call, Ledger
from engine.lines import Line, unwrapped
from engine.slapping.race_card import card_of
from engine.slapping.thresholds import STRONG_CONFIDENCE
from referee.live.board import Board
from referee.review.replay.race import race_of

_CLOSEST_SHOWN = 3
_SETTLES_S, _STOPS_S = 0.02, 0.18  # They follow a landing, and a flip or a flinch.


class TacoCatBoard(Board):
    """`photograph` gives the table at a moment. `specials` are the cards that need a gesture."""

    def __init__(
        self, ledger: Ledger, specials: Collection[str], photograph: Callable[[float], bytes | None]
    ) -> None:
        super().__init__(ledger)
        self._specials, self._photograph = specials, photograph
        self.flips_since_call = 0
        self._close: list[int] = []  # Each of these was among the closest finishes in its time.
        self.pictures: dict[int, bytes | None] = {}  # Only they and the latest keep theirs.
        self._flip: Flip | None = None
        self._slaps: dict[str, Slap] = {}  # This has each player's first since that flip.
        self._reactions = defaultdict[str, Counter[float]](Counter)  # These are to earlier flips.
        self._moment = 0.0

    def add(self, line: Line) -> None:
        event = unwrapped(line)
        if isinstance(event, Covered):
            event = Flip(event.t, event.player, None)
        if isinstance(event, Flip) and event.counted:
            self._flip = event
        elif isinstance(event, Flip):
            self._keep_reactions()
            self._flip = event
            self._moment, self.flips_since_call = event.t + _STOPS_S, self.flips_since_call + 1
        elif isinstance(event, Slap):
            self._slaps.setdefault(event.player, event)
            self._moment = event.t + _SETTLES_S
        elif isinstance(event, Flinch):
            self._moment = event.t + _STOPS_S
        elif isinstance(event, SetPlayers):
            self.latest = None
            self._rename(dict(event.renamed))
        elif isinstance(event, Ruling) and not isinstance(event, Distrust | Trust):
            self._rule(event)

    def closest_finishes(self) -> list[int]:
        calls = self.ledger.calls
        standing = (
            number for number in self._close if not calls[self.find(number).call].is_overruled
        )
        return sorted(standing, key=lambda number: self.find(number).margin)[:_CLOSEST_SHOWN]

    def reactions(self) -> dict[str, dict[str, float]]:
        """Returns the seconds from a card to each player's hand, where it needed no gesture."""
        times = defaultdict[str, list[float]](list)
        for player, counts in self._reactions.items():
            times[player] += counts.elements()
        for player, seconds in self._latest_reactions().items():
            times[player].append(seconds)
        return {
            player: {"races": len(own), "best": min(own), "usual": round(median(own), 3)}
            for player, own in times.items()
        }

    def _keep_reactions(self) -> None:
        for player, seconds in self._latest_reactions().items():
            self._reactions[player][seconds] += 1
        self._slaps = {}

    def _rename(self, new_names: Mapping[str, str]) -> None:
        """A player's times and close finishes go with them to their new name."""
        self._keep_reactions()
        moved = {new: self._reactions.pop(old, Counter()) for old, new in new_names.items()}
        self._reactions.update({name: times for name, times in moved.items() if times})
        for number in self._close:
            ruling = self.find(number)
            player, first = (new_names.get(name, name) for name in (ruling.player, ruling.first))
            self.shown[number - 1] = replace(ruling, player=player, first=first)

    def _latest_reactions(self) -> dict[str, float]:
        flip = self._flip
        if flip is None or flip.card in self._specials or len(self._slaps) < 2:
            return {}
        if (race := self._race_of_the_slaps()) and self._needed_a_gesture(race):
            return {}
        sure = (slap for slap in self._slaps.values() if slap.confidence >= STRONG_CONFIDENCE)
        return {slap.player: round(max(slap.t - flip.t, 0.0), 3) for slap in sure}

    def _race_of_the_slaps(self) -> Call | None:
        """The ledger of a resumed game is ahead of the board, so it may not be the latest."""
        first = next(iter(self._slaps.values()))
        races = (call for call in reversed(self.ledger.calls.values()) if call.slap)
        since = takewhile(lambda call: call.moment >= first.t, races)
        return next((call for call in since if first in call.evidence), None)

    def _needed_a_gesture(self, race: Call) -> bool:
        """Its card may have been unread, or covered by the next."""
        card = card_of(race)
        is_special = card is not None and card.card in self._specials
        return is_special or bool(race.uncounted or race.seen(Gesture))

    def _moment_of(self, ruling: Ruling) -> float:
        """A win shows the first hand that counts, and a missing gesture the slap that did not."""
        call = self.ledger.calls.get(ruling.call or 0)
        match ruling:
            case Wins(player=player) | TakesPile(player=player, reason="no_gesture") if call:
                own = [hand for hand in race_of(call).hands if hand.player == player]
            case _:
                own = []
        return own[-1].t + _SETTLES_S if own else self._moment

    def _rule(self, ruling: Ruling) -> None:
        is_new = not isinstance(ruling, Cancelled | Moved)
        picture = self._photograph(self._moment_of(ruling)) if is_new else None
        super().add(ruling)
        number, self.flips_since_call = len(self.shown), 0
        if isinstance(ruling, TakesPile) and ruling.margin and not ruling.redone:
            self._close.append(number)
            if number not in self.closest_finishes():
                self._close.pop()
        self.pictures = {each: self.pictures.get(each) for each in self._close} | {number: picture}
