"""This module watches a pile, and examines it whenever it has changed and come to rest."""

import numpy as np

from vision.frame import Box, Frame, Image, Point
from vision.table.pile import thresholds as tuned
from vision.table.pile.examination import Examination
from vision.table.pile.memory import PileMemory
from vision.table.pile.moment import BOX, MIDDLE, Moment
from vision.table.pile.picture import PilePicture, mask_of
from vision.table.pile.place import PilePlace
from vision.table.pile.sighting import Sighting, Top


class PileWatch:
    """It takes steady frames of one size, at any rate, in which `pile` is the marked box."""

    def __init__(self, first: Frame, pile: Box) -> None:
        self._place = PilePlace(pile, first.image.shape[1::-1])
        self._latest = self._examined = PilePicture(first, self.middle, self._place.span_px)
        self._unexamined: Image = self._examined.moving
        self._memory = PileMemory(self._latest, self._place)
        self._shows_the_top = True

    @property
    def middle(self) -> Point:
        """Returns where the pile now lies, in the frame's pixels."""
        return self._place.middle

    def process(self, frame: Frame, drift: Point = (0.0, 0.0)) -> Sighting | None:
        """Returns what lies on top, if this frame shows that. The table is `drift` out of place."""
        if frame.t - self._latest.t < tuned.STILL_S:
            return None
        picture = PilePicture(frame, self.middle, self._place.span_px, drift)
        picture.note_movement_since(self._latest)
        self._latest, top = picture, self._memory.top
        if picture.moving[BOX].mean() > tuned.MOST_MOVING_SHARE:
            return None
        moment = Moment(picture, self._memory.clear)
        if self._has_changed(moment):
            return None if self._is_busy(moment) else self._examine(moment)
        if top and self._shows_the_top and not picture.moving_share(top.corners):
            return self._memory.sighting(Top.OLD, picture.t, top)
        return None

    def _has_changed(self, moment: Moment) -> bool:
        """A pip's worth of the top card is worth a look, but elsewhere it takes part of a card."""
        changed = moment.still_part(moment.picture.differs_from(self._examined) | self._unexamined)
        top = self._memory.top
        on_top = np.count_nonzero(changed & mask_of(top.corners, 2, shrink=2)) if top else 0
        is_much = np.count_nonzero(changed[BOX]) >= tuned.BOX_CHANGE_PX
        return bool(is_much or on_top >= tuned.TOP_CHANGE_PX)

    def _is_busy(self, moment: Moment) -> bool:
        """Examining is dear, and seldom shows anything while hands are on the pile."""
        roughly = Moment(moment.picture, [max(self._memory.clear, key=lambda each: each.t)])
        wait_s = np.interp(roughly.arms[MIDDLE].mean(), tuned.BUSY_SHARES, tuned.BUSY_WAITS_S)
        return bool(moment.picture.t - self._examined.t < wait_s)

    def _examine(self, moment: Moment) -> Sighting | None:
        sighting = Examination(moment, self._memory).sighting()
        self._shows_the_top = sighting is not None
        self._unexamined = moment.picture.moving
        self._latest = self._examined = moment.picture.around(self.middle)
        if self._examined is not moment.picture:
            self._memory.cut_around(self.middle)
        return sighting
