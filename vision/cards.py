"""Names the top card of a pile by its print."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import cv2

from vision.frame import Image
from vision.lettering import SURE_PROBABILITY, Lettering, Line, PrintedName
from vision.outline import outline_shown

# Ways to look for print, as (side in pixels, turn in degrees), until one finds a name.
# The finder is at its best on level lines that are 10 to 40 px high.
PILE_VIEWS = ((416, 0), (416, 45))
PICTURE_VIEWS = ((512, 0), (512, 45), (256, 0), (960, 0), (960, 45))

_SAME_PRINT_CORRELATION = 0.8  # the same strip in two frames gives 0.9 up, other print under 0.6
_SAME_PRINT_SHIFT = 0.2  # of the line's height: how far a landing card nudges the older ones
_OUTLINE_LEAD = 0.05  # by which the top card's outline must beat any other name's
_WHOLE_OUTLINE = 0.8  # rounded corners and a fingertip cost the rest
_CONTESTED_CONFIDENCE = 0.7


@dataclass(frozen=True)
class Reading:
    card: str
    confidence: float
    line: Line

    @property
    def is_sure(self) -> bool:
        return self.confidence > SURE_PROBABILITY


class CardReader:
    """`names` pairs each way that a card may be printed with the card's label."""

    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        self._lettering = Lettering(names)

    def top_card(
        self, picture: Image, views: Sequence[tuple[int, int]] = PICTURE_VIEWS
    ) -> Reading | None:
        """The top card in a picture on its own, where older cards' names may stick out."""
        names: list[PrintedName] = []
        for found in self._names_by_view(picture, views, earlier=()):
            names += found
            if names and _outline_lead(picture, names)[0] >= _WHOLE_OUTLINE:
                break
            if len(names) >= 2 and len({name.name for name in names}) == 1:
                break  # a picture cropped to the card shows no outline, but both its names
        return _choose(picture, names)

    def new_card(self, pile: Image, earlier: Sequence[Image]) -> Reading | None:
        """The card whose name is in none of the `earlier` pictures of this pile."""
        names: list[PrintedName] = []
        for found in self._names_by_view(pile, PILE_VIEWS, earlier):
            names += found
            if any(name.probability > SURE_PROBABILITY for name in names):
                break
        return _choose(pile, names)

    def uncovered_card(self, pile: Image) -> Reading | None:
        """The card that nothing lies on, be it new or not."""
        names = next(self._names_by_view(pile, PILE_VIEWS, earlier=()))
        if not names or _outline_lead(pile, names)[0] < _WHOLE_OUTLINE:
            return None
        return _choose(pile, names)

    def _names_by_view(
        self, picture: Image, views: Sequence[tuple[int, int]], earlier: Sequence[Image]
    ) -> Iterator[list[PrintedName]]:
        read: list[Line] = []
        for side_px, turn_deg in views:
            lines = [
                line
                for line in self._lettering.find_lines(picture, side_px, turn_deg)
                if not any(_overlap(line, known) for known in read)
                and not any(is_same_print(line, picture, old) for old in earlier)
            ]
            names = [name for line in lines if (name := self._lettering.read(picture, line))]
            read += [name.line for name in names if name.probability > SURE_PROBABILITY]
            yield names


def is_same_print(line: Line, picture: Image, other: Image) -> bool:
    margin = max(1, round(_SAME_PRINT_SHIFT * line.height))
    strip, surroundings = (
        cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY)
        for cut in (line.cut(picture), line.cut(other, margin_px=margin))
    )
    likeness = cv2.matchTemplate(surroundings, strip, cv2.TM_CCOEFF_NORMED)
    return bool(likeness.max() > _SAME_PRINT_CORRELATION)


def _overlap(one: Line, other: Line) -> bool:
    return abs(complex(*one.centre) - complex(*other.centre)) < one.height


def _outline_lead(picture: Image, names: list[PrintedName]) -> tuple[float, float, str]:
    """The fullest outline round a name, its lead over any other name's, and that name."""
    outlines = sorted(((outline_shown(picture, n.line), n.name) for n in names), reverse=True)
    best, card = outlines[0]
    return best, best - next((shown for shown, name in outlines if name != card), 0.0), card


def _choose(picture: Image, names: list[PrintedName]) -> Reading | None:
    if not names:
        return None
    card, ceiling = names[0].name, 1.0
    if any(name.name != card for name in names):
        _, lead, card = _outline_lead(picture, names)
        if lead < _OUTLINE_LEAD:
            return None
        ceiling = _CONTESTED_CONFIDENCE + lead
    surest = max((name for name in names if name.name == card), key=lambda n: n.probability)
    return Reading(card, min(ceiling, surest.probability), surest.line)
