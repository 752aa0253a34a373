"""One card's lines of print are centred on one axis, or flush with one margin.

The print of a second card shows itself by standing out of line.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import median

from vision.cards.ocr import Line
from vision.cards.word_cards import thresholds as tuned
from vision.cards.word_cards.columns import moved, offset, slope_deg, turned_towards

LEFT, CENTRED, RIGHT = -1, 0, 1


@dataclass(frozen=True)
class Guide:
    """A list is set by this straight line. `origin` lies on it, and points along the print."""

    side: int
    origin: Line
    lean: float

    def miss(self, line: Line, side: int) -> float:
        """Returns how far that `side` of the line is right of the guide, in the list's heights."""
        place = offset(line, self.origin)
        return (place.real + side * line.length / 2 - self.lean * place.imag) / self.origin.height


def guides_of(lines: Sequence[Line]) -> list[Guide]:
    """Words of about one length may be set in any of the ways."""
    first = replace(
        lines[0],
        height=median(each.height for each in lines),
        angle=turned_towards(slope_deg(lines), lines[0].angle),
    )
    guides = (_fitted(lines, first, side) for side in (CENTRED, LEFT, RIGHT))
    return [
        guide
        for guide in guides
        if abs(guide.lean) < tuned.MOST_LEAN
        and median(abs(guide.miss(each, guide.side)) for each in lines) < tuned.TRUE_HEIGHTS
    ]


def is_in_line(heading: Sequence[Line], words: Sequence[Line]) -> bool:
    return any(
        all(abs(guide.miss(word, guide.side)) < tuned.WORD_HEIGHTS for word in words)
        and _heads(heading, guide)
        for guide in guides_of(words)
    )


def _heads(heading: Sequence[Line], guide: Guide) -> bool:
    """Over a list that is flush with a margin, the target may be centred or flush as well."""

    def are_level(side: int) -> bool:
        misses = [guide.miss(line, side) for line in heading]
        return max(misses) - min(misses) < tuned.TARGET_HEIGHTS

    if guide.side == CENTRED:
        return all(abs(guide.miss(line, CENTRED)) < tuned.TARGET_HEIGHTS for line in heading)
    overhang = max(guide.side * guide.miss(line, guide.side) for line in heading)
    return overhang < tuned.TARGET_HEIGHTS and (are_level(CENTRED) or are_level(guide.side))


def _fitted(lines: Sequence[Line], first: Line, side: int) -> Guide:
    """Medians are used, so that one stray line does not move it."""
    places = [offset(line, first) + side * line.length / 2 for line in lines]
    steps = [one - other for one, other in combinations(places, 2)]
    lean = median([step.real / step.imag for step in steps if step.imag] or [0])
    across = median(place.real - lean * place.imag for place in places)
    return Guide(side, replace(first, centre=moved(first, across)), lean)
