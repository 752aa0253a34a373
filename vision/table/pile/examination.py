"""This module says whether a new face has appeared on the pile, or the old one was only moved.

A flip only adds: it covers the old top card, and leaves all else as it lay. A card that is pushed
keeps its face, and leaves its place.
"""

from dataclasses import replace
from enum import Enum, auto
from functools import cached_property, reduce

import cv2
import numpy as np

from vision.frame import Image
from vision.table.pile import thresholds as tuned
from vision.table.pile.faces import CardFace, FaceMatch
from vision.table.pile.memory import PileMemory
from vision.table.pile.moment import BOX, MIDDLE, Moment
from vision.table.pile.outlines import Edges, Outline, find_card, has_print
from vision.table.pile.picture import SPAN_PX, mask_of
from vision.table.pile.sighting import Sighting, Top


class _Remains(Enum):
    """This is what has become of an old card's place, beside a new outline."""

    COVERED = auto()
    STICKS_OUT = auto()
    LEFT = auto()


class Examination:
    """It sets one moment against the `memory`, and brings that up to date."""

    def __init__(self, moment: Moment, memory: PileMemory) -> None:
        self._moment, self._picture, self._memory = moment, moment.picture, memory

    def sighting(self) -> Sighting | None:
        """Returns None if the moment does not show what lies on top."""
        picture, memory, top = self._picture, self._memory, self._memory.top
        if top and top.lies_in(picture):
            return self._with_the_top_in_place(top)
        covered = reduce(
            np.minimum, map(picture.covers, memory.tables), np.ones_like(picture.moving)
        )
        is_bare = bool(covered[MIDDLE].mean() < tuned.BARE_SHARE)
        is_worth_a_search = not is_bare or self._may_hold_a_card(covered)
        if is_worth_a_search and (card := self._find(top.corners if top else None)):
            return self._judge(card)
        if top:
            return self._without_an_outline(top, is_bare)
        if is_bare:
            memory.note_table(picture)
        if is_bare or self._is_empty():  # The first picture may have had a hand in it.
            memory.note_clear(picture)
        return self._without_a_pile()

    def _with_the_top_in_place(self, top: CardFace) -> Sighting | None:
        """Nothing has landed on the top card, but one may lie beside it."""
        added = self._picture.covers(self._memory.pile) > mask_of(top.corners, 3, shrink=2)
        is_in_the_box = np.count_nonzero(self._moment.still_part(added)[BOX]) > 2 * tuned.BESIDE_PX
        card = self._find() if is_in_the_box or self._may_hold_a_card(added) else None
        if card and (sighting := self._judge(card)):
            return sighting
        hidden = None if top.hidden is None else self._moment.hidden_of(top.corners)
        corners = top.corners
        if top.hidden is not None and hidden is None:  # The hand may have hidden part of it.
            card = find_card(self._picture, self._edges, corners, self._memory.card_area)
            if (
                card
                and cv2.mean(mask_of(card.corners), mask_of(corners))[0] > tuned.SQUARED_OVERLAP
            ):
                corners = card.corners
        return self._memory.put_on_top(Top.OLD, CardFace(self._picture, corners, hidden))

    def _without_an_outline(self, top: CardFace, is_bare: bool) -> Sighting | None:
        if self._moment.intruding[BOX].mean() > tuned.MOST_COVERED_SHARE:
            return None
        if not is_bare and self._moment.hidden_of(top.corners) is not None:
            return None
        if (moved := top.found_in(self._picture)).is_alike:
            return self._judge(Outline(moved.corners, shown=0.0))
        if is_bare or not self._may_be_a_face(top):
            return self._memory.lose_the_top(self._picture)
        # White cards on a squared pile show no outline of their own. Other paper would show one,
        # so that is a hand, which may have the table's colour and so not pass for an arm.
        if not top.has_its_paper_in(self._picture):
            return None
        sighting = self._judge(Outline(top.corners, shown=0.0))
        return sighting and replace(sighting, is_outlined=False)

    def _may_be_a_face(self, top: CardFace) -> bool:
        """Returns whether print lies in the top card's place. A cloth's pattern shows elsewhere."""
        if not has_print(self._picture, top.corners) or self._is_table(top.corners):
            return False
        return not CardFace(self._picture, top.corners).found_in(self._memory.pile).is_same

    def _without_a_pile(self) -> Sighting | None:
        """A card that is seen at a steep slant, or has the cloth's colour, may show no outline."""
        added = self._picture.covers(self._memory.pile) > self._moment.arms
        shapes = cv2.findContours(added.astype(np.uint8), cv2.RETR_EXTERNAL, 1)[0]
        if not shapes:
            return None
        box = cv2.minAreaRect(2 * max(shapes, key=cv2.contourArea))
        short, long = np.sort(box[1]) / SPAN_PX
        if short < tuned.UNCLEAR_SIDES_SPANS[0] or long < tuned.UNCLEAR_SIDES_SPANS[1]:
            return None
        face = CardFace(self._picture, cv2.boxPoints(box))
        is_lying = self._picture.moving_share(face.corners) < tuned.UNTOUCHED_MOVING_SHARE
        if is_lying and self._is_on_the_pile(face) and has_print(self._picture, face.corners):
            return replace(self._memory.put_on_top(Top.UNCLEAR, face), is_outlined=False)
        return None

    def _is_empty(self) -> bool:
        is_sharp = self._edges.foreign & (self._picture.steepness > tuned.PRINT_EDGE)
        return bool(np.count_nonzero(is_sharp[::2, ::2][MIDDLE]) < tuned.TOP_CHANGE_PX)

    def _may_hold_a_card(self, changed: Image) -> bool:
        apart = changed > (self._moment.arms | self._picture.moving)
        return bool(np.count_nonzero(apart) > tuned.BESIDE_PX)

    @cached_property
    def _edges(self) -> Edges:
        not_in_tables = map(self._picture.edges_not_in, self._memory.tables)
        foreign = reduce(np.minimum, not_in_tables, self._picture.edges > 0)
        new = foreign & self._picture.edges_not_in(self._memory.pile)
        return Edges((self._picture.edges & self._moment.is_still) > 0, new, foreign)

    def _find(self, known: Image | None = None) -> Outline | None:
        """Returns the outline of a card that did not lie just there before."""
        card = find_card(self._picture, self._edges, known, self._memory.card_area)
        if card is None or self._is_table(card.corners):
            return None
        return None if CardFace(self._picture, card.corners).lies_in(self._memory.pile) else card

    def _is_table(self, corners: Image) -> bool:
        foreign = self._edges.foreign[(mask_of(corners, -tuned.RIM_PX) & self._picture.edges) > 0]
        return bool(np.count_nonzero(foreign) <= tuned.TABLE_SHARE * foreign.size)

    def _judge(self, card: Outline) -> Sighting | None:
        """With a hand on it, a card must be wholly unlike the old one to be called new."""
        if self._picture.moving_share(card.corners) > tuned.MOST_MOVING_SHARE:
            return None
        hidden = self._moment.hidden_of(card.corners)
        if hidden is not None and not (card.is_whole or self._is_squared(card)):
            return None
        memory, face = self._memory, CardFace(self._picture, card.corners, hidden)
        if self._is_back(face):
            return memory.put_on_top(Top.OLD, face) if hidden is None else None
        is_new_pile = memory.gone and memory.pile in memory.tables
        if not is_new_pile and (was := face.found_in(memory.pile, memory.top)).is_alike:
            if hidden is not None:
                return None
            if sighting := self._like_face(face, was):
                return sighting
        return self._other_face(face, card)

    def _is_squared(self, card: Outline) -> bool:
        """Returns whether an outline lies still on the old top card's, and is as large."""
        top = self._memory.top
        if top is None or card.shown == 0:
            return False
        own, old = mask_of(card.corners), mask_of(top.corners)
        is_still = self._picture.moving_share(card.corners) < tuned.UNTOUCHED_MOVING_SHARE
        return bool(is_still and (own & old).sum() > tuned.SQUARED_OVERLAP * (own | old).sum())

    def _is_back(self, face: CardFace) -> bool:
        """The top card may only have been out of sight, under a cup or on its way with a hand."""
        gone = self._memory.gone
        if gone and self._picture.t - self._memory.gone_at < tuned.BACK_WITHIN_S:
            return face.found_in(gone.picture, gone).is_same
        return gone is not None and face.lies_in(gone.picture)

    def _like_face(self, face: CardFace, was: FaceMatch) -> Sighting | None:
        """Returns None if it is another face after all, as a six is that lands on a seven."""
        old = CardFace(self._memory.pile, was.corners)
        remains = _remains_of(old, face)
        if remains is _Remains.LEFT or (was.is_same and remains is _Remains.COVERED):
            return self._memory.put_on_top(Top.OLD, face)
        if not was.is_same:
            return None
        left = mask_of(old.corners, -tuned.RIM_PX) > mask_of(face.corners, 3)
        is_sharp = self._picture.edges & (self._picture.steepness > tuned.PRINT_EDGE)
        is_plain = np.count_nonzero(left & is_sharp) >= tuned.TWIN_PRINT_PX
        return self._memory.put_on_top(Top.TWIN, face, bool(is_plain))

    def _other_face(self, face: CardFace, card: Outline) -> Sighting | None:
        memory, top, is_clear = self._memory, self._memory.top, face.hidden is None
        is_stirred = top is not None and _remains_of(top, face) is _Remains.LEFT
        if top and is_stirred:
            # An older card shows when the top one is pushed off it.
            moved = top.found_in(self._picture)
            if moved.is_alike and top.has_left(moved):
                if self._moment.hidden_of(moved.corners) is not None:
                    return None
                return memory.put_on_top(Top.OLD, CardFace(self._picture, moved.corners))
        if not self._is_on_the_pile(face):
            return memory.put_beside(face) if is_clear else None
        if is_clear and card.is_whole:
            memory.note_card_area(card.area)
        is_doubtful = top and is_stirred and _left_of(top, face).sum() > tuned.STIRRED_PX
        return memory.put_on_top(Top.NEW, face, is_plain=is_clear and not is_doubtful)

    def _is_on_the_pile(self, face: CardFace) -> bool:
        top = self._memory.top
        overlap = cv2.mean(mask_of(top.corners), mask_of(face.corners))[0] if top else 0.0
        middle = self._picture.in_frame(face.corners.mean(axis=0))
        return overlap > tuned.LEAST_OVERLAP or self._memory.place.holds(middle)


def _left_of(old: CardFace, new: CardFace) -> Image:
    return np.asarray(mask_of(old.corners, 1, shrink=2) > mask_of(new.corners, 3, shrink=2))


def _remains_of(old: CardFace, new: CardFace) -> _Remains:
    changed = new.picture.differs_from(old.picture)[_left_of(old, new)]
    if changed.size < tuned.LEAST_LEFT_PX:
        return _Remains.COVERED
    return _Remains.STICKS_OUT if changed.mean() < tuned.LEFT_SHARE else _Remains.LEFT
