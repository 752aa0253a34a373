"""Decides which of the network's flips are real, and how long to go on reading each."""

import math
from dataclasses import dataclass, replace

from engine.events import Flip
from vision.cards import CardReader
from vision.change import has_changed, is_ever_still
from vision.history import History, Look, spaced
from vision.moves import Move
from vision.new_card import NewCard, by_new_print
from vision.seats import Seats

_QUICKEST_TURN_S = 0.5  # one hand needs longer than this to fetch another card
_PUSHED_FOR_S = 1.0  # a card may be slid into place this long after it lands
_SAME_HAND_RAD = math.radians(35)
_SHOWS_EARLY_S = 0.1  # a card may be legible this long before it rests
_REST_ERROR_S = 0.05  # by which the network may be early
_IN_THE_AIR_S = 0.25  # and is not yet in its place this long before
_BEFORE_LOOKS = 5  # of the pile before the flip, since a hand may hide some of it in each
_BEFORE_S = 1.2
_FIRST_TRIES, _LATER_TRIES = 3, 1
_RETRY_S = 0.3
_GATHER_STARTS_S = 0.3  # before the pile is halfway home
_QUICKEST_GATHER_S = 0.8  # after a flip: to notice a foul, reach, and pull the pile halfway
_PATIENCE_S = 1.1  # for the flipper's fingers to leave the name, or a grabbed pile to move
_COVERED_PATIENCE_S = 2.6  # for slapping hands to lift
_OLD_PRINT_CONFIDENCE = 0.75  # too low for a foul, since the card may be the one before


@dataclass
class _Pending:
    """`before` are the looks since the card before it rested.

    Slaps shove the cards, so that old print looks new. The next hand then `may_be_gathering`.
    """

    move: Move
    before: list[Look]
    card: NewCard
    may_be_gathering: bool

    @property
    def is_proven(self) -> bool:
        return self.card.reading is not None and not self.may_be_gathering


class FlipReader:
    def __init__(self, reader: CardReader, history: History, seats: Seats) -> None:
        self._reader, self._history, self._seats = reader, history, seats
        self._pending: _Pending | None = None
        self._latest: _Pending | None = None
        self._changed_at = -math.inf  # the pile's latest flip or gathering
        self._slapped_at = -math.inf

    @property
    def earliest(self) -> float:
        return self._pending.move.t if self._pending else math.inf

    def add(self, move: Move) -> list[Flip]:
        """Take the next flip, and return the one before it if that was still unread."""
        if pending := self._pending:
            if self._is_same_card(pending.move, move):
                if move.is_clear or move.weight > pending.move.weight:
                    pending.move = replace(move, weight=max(move.weight, pending.move.weight))
                return []
            if move.t - pending.move.t < _QUICKEST_TURN_S and not move.is_clear:
                return []
        flips = self.close(move.t - _IN_THE_AIR_S)
        if not (self._latest and self._is_same_card(self._latest.move, move)):
            self._pending = self._open(move)
        return flips

    def slapped(self, hand: Move) -> None:
        if hand.is_clear:
            self._slapped_at = hand.t

    def has_just_read(self, t: float) -> bool:
        """Too lately for anyone to have gathered the pile by `t`."""
        flips = (flip for flip in (self._pending, self._latest) if flip and flip.is_proven)
        return any(t - flip.move.t < _QUICKEST_GATHER_S for flip in flips)

    def due(self, settled: float) -> list[Flip]:
        """The flip, once it is read or given up. No other card lands before `settled`."""
        pending = self._pending
        if pending is None or settled < pending.card.tried_to + _RETRY_S:
            return []
        until = max(settled, pending.move.t + _IN_THE_AIR_S)
        self._read(pending, until)
        patience = _PATIENCE_S
        if self._is_covered(pending.move):  # a faint flip was then most likely one of the slaps
            patience = _COVERED_PATIENCE_S if pending.move.is_clear else 0.0
        is_over = (
            pending.is_proven and pending.card.is_sure
        ) or settled - pending.move.t > patience
        return self._report(pending, until) if is_over else []

    def gathered(self, gather: Move) -> list[Flip]:
        """The pile has left. The hand that took hold of it may have passed for a flip."""
        pending = self._pending
        if pending and not pending.is_proven and gather.t - pending.move.t < _PATIENCE_S:
            self._pending = None
        flips = self.close(gather.t - _GATHER_STARTS_S)
        self._latest, self._changed_at = None, gather.t
        return flips

    def close(self, t: float) -> list[Flip]:
        """The card is out of sight from `t` on."""
        if self._pending is None:
            return []
        self._read(self._pending, t)
        return self._report(self._pending, t)

    def _open(self, move: Move) -> _Pending:
        lately = self._history.between(move.t - _BEFORE_S, move.t - _IN_THE_AIR_S)
        unchanged = self._history.between(self._changed_at, move.t - _IN_THE_AIR_S)
        known = spaced(lately, _BEFORE_LOOKS)
        # Hands may have hidden the older names in all of those.
        known += by_new_print(spaced(unchanged, 3 * _BEFORE_LOOKS), known)[:1]
        if self._latest and self._latest.card.read_in:
            known.append(self._latest.card.read_in)
        before = [look for look in lately if look.t >= self._changed_at]
        was_slapped = self._changed_at < self._slapped_at < move.t - _IN_THE_AIR_S
        return _Pending(move, before, NewCard(self._reader, known), was_slapped)

    def _is_covered(self, move: Move) -> bool:
        """By slapping hands, so that the card may show again when they lift."""
        return self._slapped_at >= move.t - _IN_THE_AIR_S

    def _read(self, pending: _Pending, until: float) -> None:
        card, move = pending.card, pending.move
        is_first = card.tried_to == -math.inf
        looks = self._history.between(max(move.t - _SHOWS_EARLY_S, card.tried_to), until)
        card.read(looks, _FIRST_TRIES if is_first and move.is_clear else _LATER_TRIES)
        card.tried_to = until

    def _report(self, pending: _Pending, until: float) -> list[Flip]:
        self._pending, move, card = None, pending.move, pending.card
        ceiling = 1.0
        if card.reading is None:
            after = self._history.between(move.t + _REST_ERROR_S, until)
            if not move.is_clear and (
                self._is_covered(move) or not has_changed(pending.before, after)
            ):
                return []
            card.read_whatever_is_on_top(after)
            ceiling = min(move.weight, _OLD_PRINT_CONFIDENCE if card.reading else 1.0)
        self._latest, self._changed_at = pending, move.t
        name = card.reading and card.reading.card
        confidence = min(ceiling, card.reading.confidence if card.reading else 1.0)
        return [Flip(move.t, self._seats.surely(move), name, round(confidence, 2))]

    def _is_same_card(self, earlier: Move, later: Move) -> bool:
        """A card that lands and is then pushed into place comes to rest twice."""
        gap = later.t - earlier.t
        if gap > _PUSHED_FOR_S or later.angle_to(earlier) > _SAME_HAND_RAD:
            return False
        return gap < _QUICKEST_TURN_S or not is_ever_still(
            self._history.between(earlier.t, later.t)
        )
