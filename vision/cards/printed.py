"""This module names the top card of a pile by its print."""

import cmath
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.cards import thresholds as tuned
from vision.cards.edge_directions import warped
from vision.cards.name_reader import NameReader, PrintedName
from vision.cards.ocr import Line, View
from vision.cards.outline import outline_shown
from vision.frame import Image, Point

# The finder is at its best on level lines that are 10 to 40 px high, and what one view misses
# another finds. Each attempt at a pile takes the next pair: mostly close, since most cards land in
# the middle, but also wide for those that do not.
_PILE_VIEWS = (
    (View(352, 90, 1.7), View(352, 0, 1.7)),
    (View(416, 45), View(352, 135, 1.7)),
    (View(352, 45, 1.7), View(416, 90)),
)
_PICTURE_VIEWS = (View(512, 0), View(512, 45), View(256, 0), View(960, 0), View(960, 45))
_CARD_VIEWS = (View(256, 0), View(256, 90), View(416, 0), View(416, 90))
_STRAIGHT_PX, _STRAIGHT_MARGIN_PX = np.array([180, 252]), 16
_STRAIGHT_MIDDLE_PX = _STRAIGHT_PX / 2 + _STRAIGHT_MARGIN_PX
_STRIP_SLACK = 1.25  # An outline may be a little off.
_NAME_WITHIN_PX = _STRAIGHT_PX / 2 - 6  # of the card's middle
# Blurred print that the finder misses can still be read, in strips along the card's edges.
_STRIP_INSETS_PX, _STRIP_HEIGHT_PX, _STRIP_LENGTH_PX = (18, 29), 36, 184


@dataclass(frozen=True)
class Reading:
    """`place` is where its name was read, if that is how. `is_on_top` if nothing lies on it."""

    card: str
    confidence: float
    place: Point | None = None
    is_on_top: bool = False

    @property
    def is_sure(self) -> bool:
        return self.confidence > tuned.SURE_PROBABILITY


class PrintReader:
    """`names` pairs each way that a card may be printed with the card's label."""

    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        self._reader = NameReader(names)
        self.mirroring = self._reader.mirroring
        self._usual_strip: Line | None = None

    def top_card(self, picture: Image) -> Reading | None:
        """Read the top card in a picture on its own, where older cards' names may stick out."""
        for names in self._names_so_far(picture, _PICTURE_VIEWS):
            if uncovered := _uncovered(picture, names):
                return _choose(picture, uncovered, is_on_top=True)
        clear = [name for name in names if name.probability >= tuned.LONE_NAME_PROBABILITY]
        return _choose(picture, clear) if len({name.name for name in clear}) == 1 else None

    def name_on(self, picture: Image, corners: Image) -> Reading | None:
        """Returns the name within these `corners` of a card, which is set straight to be read."""
        card, to_picture = _straightened(picture, corners)
        middle = _STRAIGHT_MIDDLE_PX
        for found in self._names_so_far(card, _CARD_VIEWS):
            names = [n for n in found if _is_within_the_card(n)]
            if any(name.probability > tuned.SURE_PROBABILITY for name in names):
                break
        names = list(filter(_is_clear_on_a_card, names))
        along_edges = filter(
            None, (self._reader.read(card, line, False) for line in _strips(middle))
        )
        names = names or list(itertools.islice(filter(_is_clear_on_a_card, along_edges), 1))
        if not names:
            return None
        best = max(names, key=lambda name: name.probability)
        if is_contested := any(name.name != best.name for name in names):
            # The outline has taken in some of an older card.
            best = min(
                _twins(names) or names,
                key=lambda name: (abs(name.line.centre - middle) / _STRAIGHT_PX).max(),
            )
        return _reading_on(best, to_picture, is_on_top=not is_contested)

    def outlined_card(self, pile: Image, corners: Image) -> Reading | None:
        """Returns the name within these `corners` if it is plain, at a fraction of the usual cost.

        A deck's cards have their names in one place, so no line need be found after the first.
        """
        card, to_picture = _straightened(pile, corners)
        if strip := self._usual_strip:
            x, y = (2 * _STRAIGHT_MIDDLE_PX - strip.centre).tolist()
            for line in (strip, replace(strip, centre=(x, y), angle=strip.angle + 180)):
                name = self._reader.read(card, line)
                if name and name.probability > tuned.SURE_PROBABILITY:
                    return _reading_on(name, to_picture, is_on_top=True)
        for found in self._names_so_far(card, _CARD_VIEWS[:2]):
            names = [n for n in found if _is_within_the_card(n) and _is_clear_on_a_card(n)]
            best = max(names, key=lambda name: name.probability, default=None)
            if best and best.probability > tuned.SURE_PROBABILITY:
                if any(name.name != best.name for name in names):
                    return None
                self._usual_strip = _across_the_card(best.line)
                return _reading_on(best, to_picture, is_on_top=True)
        return None

    def new_card(self, pile: Image, earlier: Sequence[Image], attempt: int = 0) -> Reading | None:
        """Returns the card whose name is in none of the `earlier` pictures of this pile."""
        for names in self._names_so_far(pile, _PILE_VIEWS[attempt % len(_PILE_VIEWS)], earlier):
            if any(name.probability > tuned.SURE_PROBABILITY for name in names):
                break
        return _choose(pile, _twins(names) or names)

    def uncovered_card(self, pile: Image) -> Reading | None:
        """Returns the card that nothing lies on, be it new or not."""
        for names in self._names_so_far(pile, (*_PILE_VIEWS[0], *_PILE_VIEWS[1])):
            if uncovered := _uncovered(pile, names):
                return _choose(pile, uncovered, is_on_top=True)
        return None

    def _names_so_far(
        self, picture: Image, views: Sequence[View], earlier: Sequence[Image] = ()
    ) -> Iterator[list[PrintedName]]:
        """Look in one view after another, and yield all the names that were found by then."""
        names: list[PrintedName] = []
        for view in views:
            read = [name.line for name in names if name.probability > tuned.SURE_PROBABILITY]
            lines = [
                line
                for line in self._reader.find_lines(picture, view)
                if not any(math.dist(line.centre, known.centre) < line.height for known in read)
                and not any(_is_same_print(line, picture, old) for old in earlier)
            ]
            for number, line in enumerate(lines):
                name = self._reader.read(picture, line, number < tuned.MIRRORED_LINES)
                names += [name] if name else []
            yield names


def _straightened(picture: Image, corners: Image) -> tuple[Image, Image]:
    """Returns the card upright, and the homography from that to the picture."""
    sides = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1)
    upright = np.roll(corners, int(sides[0] + sides[2] < sides[1] + sides[3]), axis=0)
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * _STRAIGHT_PX + _STRAIGHT_MARGIN_PX
    to_picture = cv2.getPerspectiveTransform(square.astype(np.float32), upright)
    return warped(picture, to_picture, tuple(square[2] + _STRAIGHT_MARGIN_PX)), to_picture


def _reading_on(name: PrintedName, to_picture: Image, is_on_top: bool) -> Reading:
    x, y = cv2.perspectiveTransform(np.array([[name.line.centre]]), to_picture)[0, 0].tolist()
    return Reading(name.name, name.probability, (x, y), is_on_top)


def _across_the_card(line: Line) -> Line:
    """Returns a strip from side to side of a straightened card, for a name of any length."""
    quarters = round(line.angle / 90)
    along, centre = quarters % 2, list(line.centre)
    centre[along] = float(_STRAIGHT_MIDDLE_PX[along])
    length = float(_STRAIGHT_PX[along])
    return Line((centre[0], centre[1]), length, _STRIP_SLACK * line.height, 90 * quarters)


def _is_within_the_card(name: PrintedName) -> bool:
    return bool((abs(name.line.centre - _STRAIGHT_MIDDLE_PX) < _NAME_WITHIN_PX).all())


def _is_clear_on_a_card(name: PrintedName) -> bool:
    return name.probability >= tuned.NAME_ON_A_CARD_PROBABILITY


def _strips(middle: Image) -> Iterator[Line]:
    """Yield strips along a straightened card's short edges, and from each end of its long ones."""
    (x, y), slide = middle.tolist(), (_STRAIGHT_PX[1] - _STRIP_LENGTH_PX) / 2
    for inset, side in itertools.product(_STRIP_INSETS_PX, (-1, 1)):
        across, down = (side * (_STRAIGHT_PX / 2 - inset)).tolist()
        yield Line((x, y + down), _STRIP_LENGTH_PX, _STRIP_HEIGHT_PX, 0)
        for along in (-slide, slide):
            yield Line((x + across, y + along), _STRIP_LENGTH_PX, _STRIP_HEIGHT_PX, 90)


def _is_same_print(line: Line, picture: Image, other: Image) -> bool:
    margin = max(1, round(tuned.SAME_PRINT_SHIFT_HEIGHTS * line.height))
    strip, surroundings = (
        cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY)
        for cut in (line.cut(picture), line.cut(other, margin_px=margin))
    )
    likeness = cv2.matchTemplate(surroundings, strip, cv2.TM_CCOEFF_NORMED)
    return bool(likeness.max() > tuned.SAME_PRINT_CORRELATION)


def _uncovered(picture: Image, names: list[PrintedName]) -> list[PrintedName]:
    """Returns the names of cards that show both of theirs or, failing that, their whole outline."""
    clear = [name for name in names if name.probability >= tuned.LONE_NAME_PROBABILITY]
    whole = (name for name in clear if outline_shown(picture, name.line) >= tuned.WHOLE_OUTLINE)
    return _twins(clear) or list(whole)


def _twins(names: list[PrintedName]) -> list[PrintedName]:
    pairs = (pair for pair in itertools.combinations(names, 2) if _are_twins(*pair))
    return [name for pair in pairs for name in pair]


def _are_twins(one: PrintedName, other: PrintedName) -> bool:
    step = complex(*other.line.centre) - complex(*one.line.centre)
    across = abs((step * cmath.rect(1, -math.radians(one.line.angle))).imag)
    return (
        one.name == other.name
        and abs(math.remainder(one.line.angle - other.line.angle, 180)) < tuned.TWIN_TILT_DEG
        and across > tuned.TWIN_GAP_HEIGHTS * one.line.height
    )


def _choose(picture: Image, names: list[PrintedName], is_on_top: bool = False) -> Reading | None:
    """Among different names, choose the one with clearly the fullest outline round it."""
    if not names:
        return None
    card, ceiling = names[0].name, 1.0
    if any(name.name != card for name in names):
        outlines = sorted(((outline_shown(picture, n.line), n.name) for n in names), reverse=True)
        best, card = outlines[0]
        lead = best - next(shown for shown, name in outlines if name != card)
        if lead < tuned.OUTLINE_LEAD:
            return None
        ceiling = tuned.CONTESTED_CONFIDENCE + lead
    clearest = max((name for name in names if name.name == card), key=lambda name: name.probability)
    return Reading(card, min(ceiling, clearest.probability), clearest.line.centre, is_on_top)
