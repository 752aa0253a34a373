"""This module pairs the moves that look like flips with what the pile showed after them.

A move says when and who, and only the pile says whether. Where hands hid the pile, a name may.
"""

import math
from collections import deque
from dataclasses import replace

from engine.events import Covered, Flip
from vision.cards.reader import CardReader
from vision.table.flips import thresholds as tuned
from vision.table.flips.candidate import Candidate, unseen_move
from vision.table.flips.pile_history import PileHistory
from vision.table.pile.sighting import Sighting, Top
from vision.table.spotting.flippers import Flippers
from vision.table.spotting.moves import Move


class FlipReader:
    def __init__(self, reader: CardReader | None, history: PileHistory, flippers: Flippers) -> None:
        self._reader, self._history, self._flippers = reader, history, flippers
        self._pending: list[Candidate] = []
        self._sightings: deque[Sighting] = deque()  # These wait for the network, which is slower.
        self._latest: Sighting | None = None
        self._top: Candidate | None = None
        self._changed_at = -math.inf  # This is the pile's latest flip or gathering.
        self._slapped_at = self._raced_at = -math.inf
        self._is_gathered = False

    @property
    def earliest(self) -> float:
        rests = (each.t - tuned.SEEN_AFTER_S for each in self._sightings if each.shows_a_card)
        return min((*rests, *(each.move.t for each in self._pending)), default=math.inf)

    def sighted(self, sighting: Sighting) -> None:
        if sighting.top is Top.OLD and self._is_gathered:
            sighting = replace(sighting, top=Top.TWIN)  # A new pile begins as the last one ended.
        self._sightings.append(sighting)
        self._latest = sighting
        self._is_gathered &= not sighting.shows_a_card

    def add(self, move: Move) -> None:
        """Take the next move that looks like a flip."""
        if not move.is_clear and self._changed_at < self._slapped_at < move.t - tuned.SHOWS_EARLY_S:
            return  # It is one more hand of the race, or the one that gathers.
        self._pending = [each for each in self._pending if each.sighting or not each.is_hunch]
        last = self._pending[-1] if self._pending else None
        gap = move.t - last.move.t if last else math.inf
        is_awaited = last and last.is_hunch and not last.is_plain and gap < tuned.PUSHED_FOR_S
        if last and (is_awaited or gap < tuned.SAME_LANDING_S):
            last.move = move if move.weight > last.move.weight else last.move
        elif not (self._top and move.t - self._top.move.t < tuned.SAME_LANDING_S):
            self._open(move)

    def slapped(self, hand: Move) -> None:
        """A card that neither the network nor the pile showed may lie under the first hand."""
        if not hand.is_clear:
            return
        t, latest = hand.t - tuned.SHOWS_EARLY_S, self._latest
        is_known = self._top is None or self._top.name is not None
        is_quiet = self._slapped_at <= self._changed_at < t - tuned.QUICKEST_TURN_S
        was_seen = latest and latest.top is not Top.GONE and latest.t > t - tuned.IN_THE_AIR_S
        # Without a look from before, the card that a film begins with would pass for a new one.
        was_watched = self._history.between(-math.inf, t - tuned.IN_THE_AIR_S)
        is_open = self._pending or any(each.shows_a_card for each in self._sightings)
        if self._reader and is_known and is_quiet and was_watched and not (was_seen or is_open):
            self._open(unseen_move(t))
        self._slapped_at = hand.t

    def raced(self, t: float) -> None:
        """Every player's hand has landed, the first at `t`."""
        self._raced_at = t

    def under_the_race(self) -> list[Covered]:
        """Announce, once, a card that is still being read, so that the race need not wait."""
        covered = []
        for each in self._pending:
            is_a_card = each.move.is_clear or each.is_plain
            if not is_a_card or self._raced_at < each.move.t - tuned.IN_THE_AIR_S:
                break
            if not each.is_announced:
                each.is_announced = True
                covered.append(Covered(each.move.t, self._flippers.name(each.move)))
        return covered

    def rules_out(self, gather: Move) -> bool:
        """Returns whether the pile was still there afterwards, or a card landed too lately."""
        latest = self._latest
        is_there = latest and latest.top not in (Top.GONE, Top.BESIDE)
        if latest and is_there and latest.t > gather.t + tuned.HALF_A_GATHER_S:
            return True
        top = self._top
        return bool(top and top.name and gather.t - top.move.t < tuned.QUICKEST_GATHER_S)

    def gathered(self, gather: Move) -> list[Flip]:
        """The pile has left. The hand that took hold of it may have passed for a flip."""
        self._pending = [
            each
            for each in self._pending
            if each.sighting or each.is_announced or gather.t - each.move.t > tuned.PATIENCE_S
        ]
        flips = self._close_all(gather.t - tuned.HALF_A_GATHER_S)
        self._top, self._changed_at, self._is_gathered = None, gather.t, True
        return flips

    def due(self, settled: float) -> list[Flip]:
        """Returns the flips that are read or given up. No other move comes before `settled`."""
        while self._sightings and self._is_ready(self._sightings[0], settled):
            self._take(self._sightings.popleft())
        flips: list[Flip] = []
        while self._pending and self._is_decided(settled):
            flips += self._report()
        return flips

    def close(self, t: float) -> list[Flip]:
        """The picture ends at `t`."""
        while self._sightings:
            self._take(self._sightings.popleft())
        return self._close_all(t)

    def _close_all(self, t: float) -> list[Flip]:
        flips: list[Flip] = []
        while self._pending:
            self._pending[0].read(min(t, self._shows_until()))
            flips += self._report()
        return flips

    def _open(self, move: Move) -> Candidate:
        self._pending.append(Candidate(move, self._reader, self._history, self._top))
        return self._pending[-1]

    def _is_ready(self, sighting: Sighting, settled: float) -> bool:
        """Returns whether no move is still to come that the sighting may belong to."""
        last = self._pending[-1] if self._pending else None
        if last and not last.sighting and sighting.t - last.move.t < tuned.QUICKEST_NEXT_CARD_S:
            return True
        return sighting.t - tuned.REST_ERROR_S <= settled

    def _take(self, sighting: Sighting) -> None:
        if sighting.shows_a_card:
            self._take_card(sighting)
        elif sighting.top is Top.OLD:
            self._take_old(sighting)

    def _take_old(self, old: Sighting) -> None:
        kept: list[Candidate] = []
        for each in self._pending:
            placed = kept[-1] if kept and not kept[-1].is_announced else None
            if not self._belies(old, each):
                kept.append(each)
            elif placed and placed.sighting and placed.sighting.is_touched and each.move.is_clear:
                # The hand had not let go of that card, and has only now slid it to rest.
                placed.move = each.move if _may_be_one_card(placed.move, each.move) else placed.move
        self._pending = kept
        for each in kept:
            each.confirm(old)

    def _belies(self, old: Sighting, flip: Candidate) -> bool:
        """The old card still lay on top after the move, which was therefore none."""
        is_after = old.t > flip.move.t + tuned.LANDED_WITHIN_S
        return is_after and not (flip.sighting or flip.is_announced or flip.is_another_card)

    def _take_card(self, sighting: Sighting) -> None:
        """The card belongs to the latest clear move since the pile was last seen, if any."""
        moved = (each for each in self._pending if each.move.t < sighting.t + tuned.IN_THE_AIR_S)
        waiting = [each for each in moved if not each.sighting]
        clear = [each for each in waiting if each.move.is_clear]
        last = next((each for each in reversed(self._pending) if each.sighting), self._top)
        # A hand may have hidden the card that a film begins with.
        was_watched = self._history.between(-math.inf, sighting.t - tuned.PUSHED_FOR_S)
        if clear:
            clear[-1].sighting = sighting
        elif last and last.sighting is None and sighting.since < last.move.t + tuned.SEEN_AFTER_S:
            last.sighting = sighting  # It was told by its name, before the hands had left it.
            self._check_for_another(last, sighting)
        elif last and last.sighting and sighting.t - last.sighting.t < tuned.SAME_LANDING_S:
            last.sighting = sighting
        elif waiting:
            max(waiting, key=lambda each: each.move.weight).sighting = sighting
        elif was_watched and (sighting.top is not Top.TWIN or sighting.is_plain):
            self._open_unseen(sighting)

    def _check_for_another(self, named: Candidate, sighting: Sighting) -> None:
        """A card may have been flipped among the hands that hid the named one."""
        if named.name:
            another = self._open_unseen(sighting)
            another.read_outline()
            if not (another.is_sure and another.is_another_card):
                self._pending.remove(another)

    def _open_unseen(self, sighting: Sighting) -> Candidate:
        candidate = self._open(unseen_move(sighting.t - tuned.SEEN_AFTER_S))
        candidate.sighting = sighting
        self._pending.sort(key=lambda each: each.move.t)
        return candidate

    def _is_decided(self, settled: float) -> bool:
        """Read the first candidate if that may help, and return whether more time would not."""
        first, *later = self._pending
        age, is_covered = settled - first.move.t, self._is_covered(first)
        if first.sighting is None and not first.move.is_clear and not is_covered:
            is_awaited = any(each.shows_a_card for each in self._sightings)
            return bool(later) or (age > tuned.QUICKEST_TURN_S and not is_awaited)
        first.read_outline()
        if first.sighting and self._is_among_hands(first):
            return True
        is_overtaken = any(each.sighting or self._is_covered(each) for each in later)
        is_wanted = first.sighting or is_covered or age > tuned.QUICKEST_TURN_S
        is_due = first.read_to < first.move.t or settled >= first.read_to + tuned.RETRY_S
        if is_overtaken or (is_wanted and is_due):
            seen_at = first.sighting.t if first.sighting else first.move.t
            first.read(min(max(settled, seen_at + tuned.IN_THE_AIR_S), self._shows_until()))
        slides = (each.move for each in later if _may_be_one_card(first.move, each.move))
        rested_for = settled - next(slides, first.move).t
        is_stray = first.is_hunch and first.sighting and first.sighting.top is not Top.NEW
        if is_overtaken or first.is_plain or is_stray or rested_for > self._patience(first):
            return True
        if first.sighting:
            is_whether_known = first.is_confirmed or not first.is_hunch or first.is_another_card
            return is_whether_known and (first.is_sure or self._reader is None)
        if self._reader is None:
            return is_covered or age > tuned.QUICKEST_TURN_S
        return first.is_sure and is_covered and first.move.is_clear

    def _shows_until(self) -> float:
        """Returns when the next card may begin to hide the first."""
        later = (each.move.t for each in self._pending[1:] if each.move.is_clear or each.sighting)
        return min(next(later, math.inf) - tuned.IN_THE_AIR_S, self._history.now)

    def _patience(self, flip: Candidate) -> float:
        if flip.is_hunch and flip.sighting is None:
            return -math.inf  # A race must not wait for it.
        return tuned.COVERED_PATIENCE_S if self._is_covered(flip) else tuned.PATIENCE_S

    def _report(self) -> list[Flip]:
        flip = self._pending.pop(0)
        flip.name_beneath = self._top.name if self._top else None
        is_a_card = flip.sighting or flip.is_announced or self._may_be_a_card(flip)
        confidence = flip.confidence(self._is_covered(flip)) if is_a_card else None
        is_unproven = self._is_among_hands(flip) and not (flip.is_another_card or flip.is_announced)
        if confidence is None or is_unproven:
            return []
        move = flip.move
        if self._is_among_hands(flip):
            # It landed at some time under the hands, or they have shoved an older card into view.
            confidence = min(confidence, tuned.DOUBTFUL_CONFIDENCE)
        self._top, self._changed_at = flip, move.t
        player = self._flippers.name(move)
        return [Flip(move.t, player, flip.name, round(confidence, 2), flip.is_announced)]

    def _may_be_a_card(self, flip: Candidate) -> bool:
        """The pile was not seen after this move, which alone proves nothing."""
        after = next((e for e in self._pending if e.sighting or e.move.is_clear), None)
        if after and _may_be_one_card(flip.move, after.move):
            after.read_outline()
            return flip.is_another_card and after.name not in (None, flip.name)
        if self._is_covered(flip) or self._reader is None or (after and after.sighting):
            return True
        if not (flip.is_sure and flip.is_another_card):
            return False
        was_shoved = self._changed_at < self._slapped_at
        return not was_shoved and (after is not None or flip.is_on_top())

    def _is_among_hands(self, flip: Candidate) -> bool:
        """Returns whether only the pile showed it, soon after that was slapped."""
        is_soon = 0 < flip.move.t - self._slapped_at < tuned.COVERED_PATIENCE_S
        return flip.is_hunch and is_soon and self._changed_at < self._slapped_at

    def _is_covered(self, flip: Candidate) -> bool:
        """Returns whether slapping hands cover the card, which may show again when they lift."""
        return max(self._slapped_at, self._raced_at) >= flip.move.t - tuned.IN_THE_AIR_S


def _may_be_one_card(earlier: Move, later: Move) -> bool:
    """A card that lands and is then pushed into place comes to rest twice."""
    is_another_hand = earlier.aim and later.aim and later.angle_to(earlier) > tuned.SAME_HAND_RAD
    within_s = tuned.QUICKEST_NEXT_CARD_S if is_another_hand else tuned.PUSHED_FOR_S
    return later.t - earlier.t < within_s
