"""A candidate is a flip that may have happened. Its card is read in the few best looks."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.cards.printed import Reading
from vision.cards.reader import CardReader
from vision.table.flips import thresholds as tuned
from vision.table.flips.change import has_changed
from vision.table.flips.pile_history import PileHistory, PileView, spaced
from vision.table.spotting.moves import Move

_INK_SHIMMER = np.ones((3, 3), np.uint8)


class Candidate:
    """A move of no weight is a hunch: the network saw no flip, and only a name can prove one.

    The pile last changed at `changed_at`, and the card `beneath` is on top of it. With no
    `reader`, it stays unread.
    """

    def __init__(
        self,
        move: Move,
        reader: CardReader | None,
        history: PileHistory,
        changed_at: float,
        beneath: "Candidate | None",
    ) -> None:
        self.move, self._reader, self._history = move, reader, history
        self.reading: Reading | None = None
        self.read_to = move.t - tuned.SHOWS_EARLY_S
        self._read_in: list[PileView] = []
        self._attempts = 0
        self._tries = tuned.FIRST_TRIES if move.is_clear else tuned.LATER_TRIES
        self._name_beneath = beneath.name if beneath else None
        lately = history.between(move.t - tuned.BEFORE_S, move.t - tuned.IN_THE_AIR_S)
        self._before = [look for look in lately if look.t >= changed_at]
        self._known = spaced(lately, tuned.BEFORE_LOOKS) + (beneath._read_in if beneath else [])
        # Hands may have hidden the older names in all of those.
        unchanged = history.between(changed_at, move.t - tuned.IN_THE_AIR_S)
        self._known += _by_new_print(spaced(unchanged, 3 * tuned.BEFORE_LOOKS), self._known)[:1]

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
        return self.name not in (None, self._name_beneath)

    def read(self, until: float) -> None:
        if self._reader is None:
            return
        earlier = [look.close_up for look in self._known]
        looks = _by_new_print(self._history.between(self.read_to, until), self._known)
        for look in looks[: self._tries]:
            if self.is_sure:
                break
            reading = self._reader.new_card(look.close_up, earlier, self._attempts)
            self._attempts += 1
            if reading and (not self.reading or reading.confidence > self.reading.confidence):
                self.reading, self._read_in = reading, [look]
        self.read_to, self._tries = max(self.read_to, until), tuned.LATER_TRIES

    def conclude(self, is_covered: bool) -> float | None:
        """Returns the confidence in the flip and its name, or None if there was no flip."""
        needs_proof = self.is_hunch or (is_covered and not self.move.is_clear)
        if needs_proof and not (self.is_sure and self.is_another_card and self._is_on_top()):
            return None
        if self.reading:
            return self.reading.confidence
        rested = self.move.t + tuned.REST_ERROR_S
        if not self.move.is_clear and (
            self.move.weight < tuned.FAINTEST_UNREAD_WEIGHT
            or not has_changed(self._before, self._history.between(rested, self._history.now))
        ):
            return None
        # A card that lands square on its twin brings no new print.
        looks = _by_new_print(self._history.between(rested, self.read_to), known=())
        if self._reader and looks:
            self.reading = self._reader.uncovered_card(looks[0].close_up)
        return min(self.move.weight, tuned.OLD_PRINT_CONFIDENCE if self.reading else 1.0)

    def _is_on_top(self) -> bool:
        """A name that is not on top may be an older card's, which a hand has shaded or shoved."""
        assert self._reader
        tops = (self._reader.uncovered_card(look.close_up) for look in self._read_in)
        return any(top is not None and top.card == self.name for top in tops)


def _by_new_print(looks: Sequence[PileView], known: Sequence[PileView]) -> list[PileView]:
    """The looks with the most print that was not there before come first."""
    if not looks:
        return []
    old = np.max([np.zeros_like(looks[0].darkness), *(look.darkness for look in known)], axis=0)
    is_unknown = cv2.dilate(old, _INK_SHIMMER) < tuned.INK_DARKNESS / 2
    return sorted(
        looks, key=lambda look: -np.count_nonzero((look.darkness > tuned.INK_DARKNESS) & is_unknown)
    )
