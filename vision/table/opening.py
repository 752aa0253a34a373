"""A film's first moments show whether it begins in mid-game, with cards on the pile."""

import math

from engine.events import Underway
from vision.cards.reader import CardReader
from vision.cards.top_card import TopCardFinder
from vision.table.flips.pile_history import PileView

_LASTS_S = 0.5  # for a flipper's hand to leave the pile, and too short for a game's first flip
_EVERY_S = 0.09
_OFF_MIDDLE_SHARE = 0.3  # of the close-up: a card further out is someone's deck


class OpeningCheck:
    """It goes by a card's outline or, in the look that came nearest to one, by its print."""

    def __init__(self, start: float, reader: CardReader | None) -> None:
        self._start, self._reader, self._top_finder = start, reader, TopCardFinder()
        self._fits: dict[PileView, float] = {}
        self._looked_at = -math.inf
        self._is_over = False

    @property
    def earliest(self) -> float:
        return math.inf if self._is_over else self._start

    def process(self, look: PileView) -> list[Underway]:
        if self._is_over or look.t - self._looked_at < _EVERY_S:
            return []
        self._looked_at = look.t
        if look.t - self._start > _LASTS_S:
            return self._conclude(self._shows_print())
        top = self._top_finder.find(look.close_up)
        size = look.close_up.shape[1::-1]
        if top and abs(top.corners.mean(axis=0) / size - 0.5).max() > _OFF_MIDDLE_SHARE:
            top = None
        self._fits[look] = top.fit if top else 0.0
        return self._conclude(True) if top and top.is_sure else []

    def _shows_print(self) -> bool:
        best = max(self._fits, key=self._fits.__getitem__, default=None)
        return bool(best and self._reader and self._reader.new_card(best.close_up, earlier=()))

    def _conclude(self, is_underway: bool) -> list[Underway]:
        self._is_over, self._fits = True, {}
        return [Underway(self._start)] if is_underway else []
