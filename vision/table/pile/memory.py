"""This module remembers how the pile and its table looked when they were last seen."""

from collections import deque

import numpy as np

from vision.frame import Point, resized
from vision.table.pile import thresholds as tuned
from vision.table.pile.faces import CardFace
from vision.table.pile.outlines import Edges, find_card, has_print
from vision.table.pile.picture import MIDDLE_PX, SPAN_PX, PilePicture
from vision.table.pile.place import PilePlace
from vision.table.pile.sighting import Sighting, Top

_MIDDLE_CORNERS = MIDDLE_PX + 0.6 * SPAN_PX * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


class PileMemory:
    """`pile` is the latest picture that showed the pile. `gone` lay on top until `gone_at`.

    A film may begin with cards on the pile, and the bare table is then unknown.
    """

    def __init__(self, first: PilePicture, place: PilePlace) -> None:
        self.place, self.pile = place, first
        edges, is_patterned = first.edges > 0, _is_patterned(first)
        card = find_card(first, Edges(edges, edges, edges))
        is_on_the_pile = card and place.holds(first.in_frame(card.corners.mean(axis=0)))
        is_top = card and is_on_the_pile and (card.is_whole or not is_patterned)
        self.top = CardFace(first, card.corners) if card and is_top else None
        is_table = is_patterned or not (self.top or has_print(first, _MIDDLE_CORNERS))
        # The first and the latest are kept, as either may show a hand or an unnoticed card.
        self.tables = [first] if is_table else []
        self.gone: CardFace | None = None
        self.gone_at = self._seen_at = first.t
        self._clear = deque([first], maxlen=tuned.CLEAR_PICTURES)
        self._areas: deque[float] = deque(maxlen=tuned.SIZED_CARDS)

    @property
    def clear(self) -> set[PilePicture]:
        """Returns pictures with no hand on the pile."""
        return {*self.tables, *self._clear}

    @property
    def card_area(self) -> float | None:
        return float(np.median(self._areas)) if len(self._areas) > 1 else None

    def note_card_area(self, area: float) -> None:
        self._areas.append(area)

    def note_table(self, picture: PilePicture) -> None:
        self.pile, self.tables = picture, [*self.tables[:1], picture]

    def note_clear(self, picture: PilePicture) -> None:
        """The clear pictures are kept well apart, so that no hand is in the same place in all."""
        if len(self._clear) > 1 and picture.t - self._clear[-2].t < tuned.CLEAR_APART_S:
            self._clear.pop()
        self._clear.append(picture)

    def put_on_top(self, top: Top, face: CardFace, is_plain: bool = False) -> Sighting:
        picture = face.picture
        self.pile, self.top, self.gone = picture, face, None
        if face.hidden is None:
            self.note_clear(picture)
            self.place.top_lies_at(picture.in_frame(face.corners.mean(axis=0)), top is not Top.OLD)
        return self.sighting(top, picture.t, face, is_plain)

    def put_beside(self, face: CardFace) -> Sighting:
        """On an empty table, that card may be the beginning of a pile outside the box."""
        self.pile, self.top = face.picture, self.top or face
        return self.sighting(Top.BESIDE, face.picture.t, face)

    def lose_the_top(self, picture: PilePicture) -> Sighting:
        self.note_table(picture)
        self.gone, self.gone_at, self.top = self.top, picture.t, None
        self.place.go_back()
        return self.sighting(Top.GONE, picture.t, None)

    def sighting(
        self, top: Top, t: float, face: CardFace | None, is_plain: bool = False
    ) -> Sighting:
        since, self._seen_at = self._seen_at, t
        corners = face.picture.in_frame(face.corners) if face else None
        return Sighting(
            top, t, since, corners, is_plain, face is not None and face.hidden is not None
        )

    def cut_around(self, middle: Point) -> None:
        """The pile has moved, and the pictures must follow it."""
        anew = {picture: picture.around(middle) for picture in {self.pile, *self.clear}}
        self.pile, self.tables = anew[self.pile], [anew[each] for each in self.tables]
        self._clear = deque(map(anew.__getitem__, self._clear), tuned.CLEAR_PICTURES)
        self.top, self.gone = (face and face.around(middle) for face in (self.top, self.gone))


def _is_patterned(picture: PilePicture) -> bool:
    """A cloth has edges all round the pile, where hands and decks leave some stretches plain."""
    is_sharp = picture.edges & (picture.steepness > tuned.PRINT_EDGE)
    cells = resized(is_sharp.astype(np.float32), (8, 8))
    return bool(np.percentile(cells, 35) > tuned.PATTERN_SHARE)
