"""Reads the card of each flip from the few looks that show it best."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np

from engine.events import Flip
from vision.cards import PILE_VIEWS, CardReader, Reading
from vision.history import History, Look
from vision.moves import Move
from vision.seats import Seats

_CLEAR_WEIGHT = 0.5  # a fainter flip counts only if a new name can be read
_SAME_CARD_S = 0.6  # one hand needs longer than this to fetch another card
_SAME_HAND_RAD = math.radians(35)
_SHOWS_EARLY_S = 0.1  # a card may be legible this long before it rests
_IN_THE_AIR_S = 0.25  # and is not yet in its place this long before
_BEFORE_LOOKS = 5  # of the pile before the flip, since a hand may hide some of it in each
_BEFORE_S = 1.2
_INK_DARKNESS = 0.22  # creases in skin and grain in wood are fainter
_INK_SHIMMER = np.ones((3, 3), np.uint8)
_FIRST_TRIES, _LATER_TRIES = 3, 1
_RETRY_S = 0.3
_GATHER_STARTS_S = 0.3  # before the pile is halfway home
_PATIENCE_S = 1.1  # for the flipper's fingers to leave the name, or a grabbed pile to move
_COVERED_PATIENCE_S = 2.6  # for slapping hands to lift


@dataclass
class _Pending:
    move: Move
    before: list[Look]
    patience: float = _PATIENCE_S
    tried: list[Look] = field(default_factory=list)
    tried_to: float = -math.inf
    best: tuple[Reading, Look] | None = None


class FlipReader:
    def __init__(self, reader: CardReader, history: History, seats: Seats) -> None:
        self._reader, self._history, self._seats = reader, history, seats
        self._pending: _Pending | None = None
        self._latest: Move | None = None
        self._read_in: list[Look] = []  # the look in which the latest card was read

    @property
    def earliest(self) -> float:
        return self._pending.move.t if self._pending else math.inf

    def add(self, move: Move) -> list[Flip]:
        """Take the next flip, and return the one before it if that was still unread."""
        if self._pending and move.t - self._pending.move.t < _SAME_CARD_S:
            if move.weight < _CLEAR_WEIGHT <= self._pending.move.weight:
                return []
            if self._pending.move.weight < _CLEAR_WEIGHT or _is_same_card(self._pending.move, move):
                self._pending.move = max(self._pending.move, move, key=lambda each: each.weight)
                return []
        flips = self.close(move.t - _IN_THE_AIR_S)
        if not (self._latest and _is_same_card(self._latest, move)):
            looks = self._history.between(move.t - _BEFORE_S, move.t - _IN_THE_AIR_S)
            before = looks[:: -max(1, len(looks) // _BEFORE_LOOKS)]
            self._pending = _Pending(move, before + self._read_in)
        return flips

    def covered(self) -> None:
        """Hands have landed, so the card may show again when they lift."""
        if self._pending:
            self._pending.patience = _COVERED_PATIENCE_S

    def due(self, settled: float) -> list[Flip]:
        """The flip, once it is read or given up. No other card lands before `settled`."""
        pending = self._pending
        if pending is None or settled < pending.tried_to + _RETRY_S:
            return []
        self._try(pending, max(settled, pending.move.t + _IN_THE_AIR_S))
        is_read = pending.best is not None and pending.best[0].is_sure
        return (
            self._report(pending) if is_read or settled - pending.move.t > pending.patience else []
        )

    def gathered(self, gather: Move) -> list[Flip]:
        """The pile has left. The hand that took hold of it may have passed for a flip."""
        pending, flips = self._pending, self.close(gather.t - _GATHER_STARTS_S)
        is_grab = pending and not pending.best and gather.t - pending.move.t < _PATIENCE_S
        return [] if is_grab else flips

    def close(self, t: float) -> list[Flip]:
        """The card is out of sight from `t` on."""
        if self._pending is None:
            return []
        self._try(self._pending, t)
        return self._report(self._pending)

    def _try(self, pending: _Pending, until: float) -> None:
        is_first = not pending.tried
        start = max(pending.move.t - _SHOWS_EARLY_S, pending.tried_to)
        looks = _by_new_print(self._history.between(start, until), pending.before)
        pending.tried_to = until
        tries = _FIRST_TRIES if is_first and pending.move.weight >= _CLEAR_WEIGHT else _LATER_TRIES
        earlier = [look.close_up for look in pending.before]
        for look in looks[:tries]:
            pending.tried.append(look)
            reading = self._reader.new_card(look.close_up, earlier, PILE_VIEWS)
            if reading and (not pending.best or reading.confidence > pending.best[0].confidence):
                pending.best = reading, look
                if reading.is_sure:
                    return

    def _report(self, pending: _Pending) -> list[Flip]:
        self._pending, move = None, pending.move
        if pending.best is None and move.weight < _CLEAR_WEIGHT:
            return []
        self._latest = move
        card, confidence = None, min(move.weight, 1.0)
        if pending.best:
            reading, look = pending.best
            card, confidence, self._read_in = reading.card, reading.confidence, [look]
        return [Flip(move.t, self._seats.surely(move), card, round(confidence, 2))]


def _is_same_card(earlier: Move, later: Move) -> bool:
    """A card that lands and is then pushed into place comes to rest twice."""
    is_same_hand = math.cos(later.direction - earlier.direction) > math.cos(_SAME_HAND_RAD)
    return is_same_hand and later.t - earlier.t < _SAME_CARD_S


def _by_new_print(looks: list[Look], before: list[Look]) -> list[Look]:
    """The looks with the most print that was not there before come first."""
    if not looks:
        return []
    known = np.max([np.zeros_like(looks[0].darkness), *(old.darkness for old in before)], axis=0)
    is_unknown = cv2.dilate(known, _INK_SHIMMER) < _INK_DARKNESS / 2
    return sorted(
        looks, key=lambda look: -np.count_nonzero((look.darkness > _INK_DARKNESS) & is_unknown)
    )
