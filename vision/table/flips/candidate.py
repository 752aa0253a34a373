"""A candidate is a flip that may have happened. Its card is read in the few best looks."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.cards.printed import Reading
from vision.cards.reader import CardReader
from vision.table.flips import thresholds as tuned
from vision.table.flips.pile_history import PileHistory, PileView, spaced
from vision.table.pile.sighting import Sighting, Top
from vision.table.spotting.moves import Kind, Move

_INK_SHIMMER = np.ones((3, 3), np.uint8)


def unseen_move(t: float) -> Move:
    """Returns a move of no weight, which stands for a flip that the network did not see."""
    return Move(Kind.FLIP, t, 0.0, 0.0, np.ones(1), aim=0.0)


class Candidate:
    """It lands on the card `beneath`, if that is known. With no `reader`, it stays unread.

    Its `sighting` is the first that showed one card more, and `is_confirmed` by a later one.
    """

    def __init__(
        self,
        move: Move,
        reader: CardReader | None,
        history: PileHistory,
        beneath: "Candidate | None",
    ) -> None:
        self.move, self._reader, self._history = move, reader, history
        self.sighting: Sighting | None = None
        self.is_confirmed = self.is_announced = False
        self.reading: Reading | None = None
        self.read_to = move.t - tuned.SHOWS_EARLY_S
        self._read_in: list[PileView] = []
        self._outline_read: Sighting | None = None
        self._attempts = 0
        self._tries = tuned.FIRST_TRIES if move.is_clear else tuned.LATER_TRIES
        self.name_beneath = beneath.name if beneath else None
        self._beneath_read_in = beneath._read_in if beneath else []
        since = beneath.move.t if beneath else move.t - tuned.HISTORY_S
        self._lately = history.between(move.t - tuned.BEFORE_S, move.t - tuned.IN_THE_AIR_S)
        self._unchanged = history.between(since, move.t - tuned.IN_THE_AIR_S)
        self._known: list[PileView] | None = None

    @property
    def is_hunch(self) -> bool:
        return self.move.weight == 0

    @property
    def name(self) -> str | None:
        return self.reading.card if self.reading else None

    @property
    def is_sure(self) -> bool:
        return self.reading is not None and self.reading.is_sure

    @property
    def is_another_card(self) -> bool:
        """A nudge or a shadow can make the name beneath look new."""
        return self.name not in (None, self.name_beneath)

    @property
    def is_plain(self) -> bool:
        return self.sighting is not None and self.sighting.is_plain

    def confirm(self, old: Sighting) -> None:
        """The same card has been seen again, perhaps without the hand that was on it."""
        self.is_confirmed = self.sighting is not None
        if self.sighting and self.sighting.is_touched and not old.is_touched:
            self.sighting = replace(old, top=self.sighting.top, is_plain=True)

    def read_outline(self) -> None:
        """Read the card where it was sighted, which is the cheapest and surest way."""
        sighting = self.sighting
        if self._reader is None or sighting is self._outline_read or self.is_sure:
            return
        self._outline_read = sighting
        if sighting and sighting.corners is not None and sighting.is_outlined:
            for look in self._history.between(sighting.t, sighting.t):
                corners = look.from_frame(sighting.corners)
                self._note(self._reader.outlined_card(look.close_up, corners), look)

    def read(self, until: float) -> None:
        """Look for new print anywhere on the pile, in the looks that have not yet been tried."""
        self.read_outline()
        if self._reader and not self.is_sure:
            known = self._known_looks()
            earlier = [look.close_up for look in known]
            looks = _by_new_print(self._history.between(self.read_to, until), known)
            for look in looks[: self._tries]:
                if not self.is_sure:
                    self._note(self._reader.new_card(look.close_up, earlier, self._attempts), look)
                    self._attempts += 1
        self.read_to, self._tries = max(self.read_to, until), tuned.LATER_TRIES

    def confidence(self, is_covered: bool) -> float | None:
        """Returns the confidence in the flip and its name, or None if there was no flip."""
        is_firm = self._by_the_pile() if self.sighting else self._by_the_name(is_covered)
        if is_firm is None and not self.is_announced:
            return None
        if self.reading is None and self.move.is_clear and not self._is_new_face():
            self._read_old_print()
        confidence = self.reading.confidence if self.reading else tuned.UNREAD_CONFIDENCE
        return confidence if is_firm else min(confidence, tuned.DOUBTFUL_CONFIDENCE)

    def is_on_top(self) -> bool:
        """A name that is not on top may be an older card's, which a hand has shaded or shoved."""
        assert self._reader
        tops = (self._reader.uncovered_card(look.close_up) for look in self._read_in)
        return any(top is not None and top.card == self.name for top in tops)

    def _is_new_face(self) -> bool:
        return self.sighting is not None and self.sighting.top in (Top.NEW, Top.BESIDE)

    def _by_the_pile(self) -> bool | None:
        """Returns whether the flip is firm, or None if there was none."""
        assert self.sighting
        top, is_named = self.sighting.top, self.is_sure and self.is_another_card
        if top is Top.BESIDE:
            is_first = self.name_beneath is None  # The pile itself may have begun outside its box.
            return True if is_named and (is_first or not self.is_hunch) else None
        if self.is_plain or is_named:
            return True
        if top is not Top.NEW:
            return False if self.move.is_clear else None
        if self.is_hunch and not self.is_confirmed:
            return None
        return self.move.is_clear and self.is_another_card

    def _by_the_name(self, is_covered: bool) -> bool | None:
        """The pile was not seen. Returns whether the flip is firm, or None if there was none."""
        if self.move.is_clear:
            return self.is_another_card or (is_covered and self.is_sure)
        return True if self.is_sure and self.is_another_card and self.is_on_top() else None

    def _read_old_print(self) -> None:
        """A card that lands square on its twin brings no new print."""
        rested = self._history.between(self.move.t + tuned.REST_ERROR_S, self.read_to)
        if self._reader and rested:
            self.reading = self._reader.uncovered_card(_by_new_print(rested, known=())[0].close_up)

    def _note(self, reading: Reading | None, look: PileView) -> None:
        if reading and (not self.reading or reading.confidence > self.reading.confidence):
            self.reading, self._read_in = reading, [look]

    def _known_looks(self) -> list[PileView]:
        """Returns looks that show the old print, cut where the pile now lies."""
        if self._known is None:
            known = spaced(self._lately, tuned.BEFORE_LOOKS) + self._beneath_read_in
            # Hands may have hidden the older names in all of those.
            others = spaced(self._unchanged, 3 * tuned.BEFORE_LOOKS)
            self._known = known + _by_new_print(others, known)[:1]
        self._known = [look.seen_from(self._history.origin) for look in self._known]
        return self._known


def _by_new_print(looks: Sequence[PileView], known: Sequence[PileView]) -> list[PileView]:
    """The looks with the most print that was not there before come first."""
    if not looks:
        return []
    old = np.max([np.zeros_like(looks[0].darkness), *(look.darkness for look in known)], axis=0)
    is_unknown = cv2.dilate(old, _INK_SHIMMER) < tuned.INK_DARKNESS / 2
    return sorted(
        looks, key=lambda look: -np.count_nonzero((look.darkness > tuned.INK_DARKNESS) & is_unknown)
    )
