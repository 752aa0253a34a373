"""This module sorts out which moves are flips, and how long to go on reading each."""

import math
from dataclasses import replace

import numpy as np

from engine.events import Covered, Flip
from vision.cards.reader import CardReader
from vision.table.flips import thresholds as tuned
from vision.table.flips.candidate import Candidate
from vision.table.flips.change import is_ever_still
from vision.table.flips.pile_history import PileHistory
from vision.table.spotting.flippers import Flippers
from vision.table.spotting.moves import Kind, Move


class FlipReader:
    def __init__(self, reader: CardReader | None, history: PileHistory, flippers: Flippers) -> None:
        self._reader, self._history, self._flippers = reader, history, flippers
        self._pending: Candidate | None = None
        self._top: Candidate | None = None
        self._changed_at = -math.inf  # the pile's latest flip or gathering
        self._slapped_at = self._raced_at = -math.inf
        self._announced: Candidate | None = None

    @property
    def earliest(self) -> float:
        return self._pending.move.t if self._pending else math.inf

    def add(self, move: Move) -> list[Flip]:
        """Take the next flip, and return the one before it if that was still unread."""
        if not move.is_clear and self._changed_at < self._slapped_at < move.t - tuned.SHOWS_EARLY_S:
            return []  # one more hand of the race, or the one that gathers
        if pending := self._pending:
            is_hurried = move.t - pending.move.t < tuned.QUICKEST_TURN_S
            if is_hurried and pending.is_hunch:
                self._pending = None
            elif self._is_same_card(pending.move, move):
                if move.is_clear or move.weight > pending.move.weight:
                    pending.move = replace(move, weight=max(move.weight, pending.move.weight))
                return []
            elif is_hurried and not move.is_clear:
                return []
        flips = self.close(move.t - tuned.IN_THE_AIR_S)
        if not (self._top and self._is_same_card(self._top.move, move)):
            self._open(move)
        return flips

    def suspect(self, t: float) -> None:
        """The network may have missed a flip at `t`."""
        is_known = self._top is None or self._top.name is not None
        is_quiet = self._slapped_at <= self._changed_at < t - tuned.QUICKEST_TURN_S
        # Without a look from before, the card that a film begins with would pass for a new one.
        was_watched = self._history.between(-math.inf, t - tuned.IN_THE_AIR_S)
        if self._reader and self._pending is None and is_known and is_quiet and was_watched:
            self._open(Move(Kind.FLIP, t, 0.0, 0.0, np.ones(1), aim=0.0))

    def slapped(self, hand: Move) -> None:
        if hand.is_clear:
            self.suspect(hand.t - tuned.SHOWS_EARLY_S)
            self._slapped_at = hand.t

    def raced(self, t: float) -> None:
        """Every player's hand has landed, the first at `t`."""
        self._raced_at = t

    def under_the_race(self) -> list[Covered]:
        """Announce, once, a card that is still being read, so that the race need not wait."""
        pending = self._pending
        if pending is None or pending is self._announced or not pending.move.is_clear:
            return []
        if self._raced_at < pending.move.t - tuned.IN_THE_AIR_S:
            return []
        self._announced = pending
        return [Covered(pending.move.t, self._flippers.name(pending.move))]

    def rules_out(self, gather: Move) -> bool:
        """Returns whether a card landed too lately for the pile to have left."""
        pending, top = self._pending, self._top
        is_unread = pending and not pending.reading
        if pending and is_unread and abs(gather.t - pending.move.t) < tuned.HALF_A_GATHER_S:
            # A card that drops from nowhere looks like a pile that vanishes, but stays to be read.
            pending.read_to = max(pending.read_to, gather.t + tuned.HALF_A_GATHER_S)
            pending.read(self._history.now)
        landed = pending if pending and self._is_proven(pending) else top
        return bool(landed and landed.name and gather.t - landed.move.t < tuned.QUICKEST_GATHER_S)

    def gathered(self, gather: Move) -> list[Flip]:
        """The pile has left. The hand that took hold of it may have passed for a flip."""
        flip = self._pending
        if flip and not self._is_proven(flip) and gather.t - flip.move.t < tuned.PATIENCE_S:
            self._pending = None
        flips = self.close(gather.t - tuned.HALF_A_GATHER_S)
        self._top, self._changed_at = None, gather.t
        return flips

    def due(self, settled: float) -> list[Flip]:
        """Returns the flip once it is read or given up. No other card lands before `settled`."""
        pending = self._pending
        if pending is None:
            return []
        if pending.is_hunch and settled < pending.move.t + tuned.IN_THE_AIR_S:
            return []  # the network may yet speak
        if pending.read_to < pending.move.t or settled >= pending.read_to + tuned.RETRY_S:
            pending.read(max(settled, pending.move.t + tuned.IN_THE_AIR_S))
        is_settled = pending.is_sure and (self._is_proven(pending) or self._is_covered(pending))
        if self._reader is None:
            is_settled = pending.move.is_clear or self._is_covered(pending)
        is_late = settled - pending.move.t > self._patience(pending)
        return self._report(pending) if is_settled or is_late else []

    def close(self, t: float) -> list[Flip]:
        """The card is out of sight from `t` on."""
        if self._pending is None:
            return []
        self._pending.read(t)
        return self._report(self._pending)

    def _open(self, move: Move) -> None:
        self._pending = Candidate(move, self._reader, self._history, self._changed_at, self._top)

    def _report(self, pending: Candidate) -> list[Flip]:
        self._pending, move = None, pending.move
        confidence = pending.conclude(self._is_covered(pending))
        if confidence is None:
            return []
        self._top, self._changed_at = pending, move.t
        player, is_counted = self._flippers.name(move), pending is self._announced
        return [Flip(move.t, player, pending.name, round(confidence, 2), is_counted)]

    def _patience(self, pending: Candidate) -> float:
        if pending.is_hunch:
            return 0.0  # every race on a special card raises one, and must not wait for it
        return tuned.COVERED_PATIENCE_S if self._is_covered(pending) else tuned.PATIENCE_S

    def _is_covered(self, flip: Candidate) -> bool:
        """Returns whether slapping hands cover the card, which may show again when they lift."""
        return self._slapped_at >= flip.move.t - tuned.IN_THE_AIR_S

    def _is_proven(self, flip: Candidate) -> bool:
        """A name proves no flip on a slapped pile, since any of its shoved cards may look new."""
        was_shoved = self._changed_at < self._slapped_at and not self._is_covered(flip)
        return flip.is_another_card and not was_shoved

    def _is_same_card(self, earlier: Move, later: Move) -> bool:
        """A card that lands and is then pushed into place comes to rest twice."""
        gap = later.t - earlier.t
        is_another_hand = earlier.aim and later.angle_to(earlier) > tuned.SAME_HAND_RAD
        if gap > tuned.PUSHED_FOR_S or is_another_hand:
            return False
        between = self._history.between(earlier.t, later.t)
        return gap < tuned.QUICKEST_TURN_S or not is_ever_still(between)
