"""This module names a pile's top card by its print, or by a taught or remembered picture."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from vision.cards import thresholds as tuned
from vision.cards.face import Face
from vision.cards.gallery import Gallery, Match, Views, view_of, views_between
from vision.cards.mirroring import Mirroring
from vision.cards.printed import PrintReader, Reading
from vision.cards.top_card import TopCard, TopCardFinder
from vision.frame import Image, Point, mirrored

_CARD_SHAPE = 1.4
_VIEWS_KEPT = 12


class CardReader:
    """`names` pairs each way that a card may be printed with the card's label."""

    def __init__(self, names: Iterable[tuple[str, str]], taught: Sequence[Face] = ()) -> None:
        labels = sorted({face.label for face in taught})
        printed = (e for e in labels if sum(map(str.isalpha, e)) >= tuned.FEWEST_PRINTED_LETTERS)
        self._print = PrintReader([*names, *((label, label) for label in printed)])
        self._taught, self._gallery = tuple(taught), Gallery(taught)
        self._views: deque[Image] = deque(maxlen=_VIEWS_KEPT)
        self._top_finder, self._misses = TopCardFinder(), 0
        # Cards may have been taught with another camera than the one that now shows them.
        self._taught_mirroring = Mirroring()

    def top_card(self, picture: Image) -> Reading | None:
        """Read the top card in a picture on its own, where older cards' names may stick out."""
        self._print.mirroring.reopen()
        top = self._top_finder.find(picture)

        def by_face(is_mirrored: bool) -> Match | None:
            if not is_mirrored:
                return self._find(picture, top)
            turned_over = top and top._replace(corners=_mirrored_corners(top.corners, picture))
            return self._find(mirrored(picture), turned_over)

        by_print = partial(self._printed_on_top, picture, top)
        self._taught_mirroring.reopen()
        return self._read(picture, by_print, by_face, is_pile=False)

    def remembered_card(self, picture: Image) -> Reading | None:
        """Returns the top card, if it is one whose name was read in another picture."""
        if len(self._gallery.faces) == len(self._taught):
            return None
        match = self._find(picture, self._top_finder.find(picture))
        return _reading_of(match) if match else None

    def new_card(self, pile: Image, earlier: Sequence[Image], attempt: int = 0) -> Reading | None:
        """Returns the card that is in none of the `earlier` pictures of this pile."""

        def by_face(is_mirrored: bool) -> Match | None:
            if not is_mirrored:
                return self._find_on_the_pile(pile, earlier)
            return self._find_on_the_pile(mirrored(pile), [*map(mirrored, earlier)])

        reading = self._read(pile, partial(self._print.new_card, pile, earlier, attempt), by_face)
        if reading is None and attempt:
            self._print.mirroring.reopen()
            self._taught_mirroring.reopen()
        return reading

    def outlined_card(self, pile: Image, corners: Image) -> Reading | None:
        """Returns the card that has these clockwise corners. That is quicker than `new_card`."""

        def by_face(is_mirrored: bool) -> Match | None:
            if not is_mirrored:
                return self._gallery.find_at(pile, corners)
            return self._gallery.find_at(mirrored(pile), _mirrored_corners(corners, pile))

        return self._read(pile, partial(self._print.outlined_card, pile, corners), by_face)

    def uncovered_card(self, pile: Image) -> Reading | None:
        """Returns the card that nothing lies on, be it new or not."""

        def whole_face(is_mirrored: bool) -> Match | None:
            match = self._find_on_the_pile(mirrored(pile) if is_mirrored else pile, earlier=())
            return match if match and match.outline >= tuned.WHOLE_OUTLINE else None

        return self._read(pile, lambda: self._print.uncovered_card(pile), whole_face)

    def _read(
        self,
        picture: Image,
        by_print: Callable[[], Reading | None],
        by_face: Callable[[bool], Match | None],
        is_pile: bool = True,
    ) -> Reading | None:
        """Taught faces come first. Remembered ones come last, so that no mistake can take root."""
        match = self._either_way(by_face) if self._taught else None
        if match and match.is_sure and match.face in self._taught:
            return _reading_of(match)
        printed = by_print()
        if printed and printed.is_sure and (is_pile or printed.is_on_top):
            self._remember(picture, printed, is_pile)
            return printed
        match = match if self._taught else by_face(False)
        if match is None:
            # In a hard lettering, no name is ever read for sure.
            if printed and printed.is_on_top and printed.confidence >= tuned.CLEAR_CONFIDENCE:
                self._remember(picture, printed, is_pile)
            return printed
        if printed and printed.card == match.face.label:
            return Reading(printed.card, tuned.SURE_CONFIDENCE, is_on_top=True)
        return _reading_of(match) if match.is_sure or printed is None else None

    def _either_way(self, by_face: Callable[[bool], Match | None]) -> Match | None:
        """`by_face` looks in the picture, or in its mirror image."""
        mirroring = self._taught_mirroring
        usual = mirroring.is_mirrored
        match = by_face(usual)
        if match and match.is_sure:
            mirroring.note(usual, float(match.face in self._taught))
        elif not mirroring.is_settled and (other := by_face(not usual)) and other.is_sure:
            mirroring.note(not usual, float(other.face in self._taught))
            return other
        return match

    def _printed_on_top(self, picture: Image, top: TopCard | None) -> Reading | None:
        """A doubtful outline may take in an older card's name, so it needs a second opinion."""
        outlined = top and self._print.name_on(picture, top.corners)
        if top and outlined and top.is_sure:
            return outlined
        anywhere = self._print.top_card(picture)
        is_trusted = top and (top.is_sure or outlined)
        is_older = top and anywhere and anywhere.place and _is_beneath(anywhere.place, top)
        if anywhere is None or (is_trusted and is_older):
            return outlined and replace(outlined, is_on_top=False)
        return outlined if outlined and outlined.card == anywhere.card else anywhere

    def _find(self, picture: Image, top: TopCard | None) -> Match | None:
        outlined = top and self._gallery.find_at(picture, top.corners)
        if outlined and outlined.is_sure:
            return outlined
        match = self._gallery.find(picture, _every_view(picture))
        if match is None or (top and top.is_sure and _is_beneath(match.middle, top)):
            return outlined
        return match

    def _find_on_the_pile(self, pile: Image, earlier: Sequence[Image]) -> Match | None:
        size = _size_of(pile)
        if self._views and self._misses < tuned.MISSES_BEFORE_A_WIDE_LOOK:
            views: Views = [size * np.median(self._views, axis=0)]
        else:
            views, self._misses = views_between(*(size * share for share in tuned.PILE_SHARES)), 0
        match = self._gallery.find(pile, [views], earlier)
        self._misses = 0 if match else self._misses + bool(self._taught)
        if match and match.is_sure:
            self._views.append(view_of(match.place) / size)
        return match

    def _remember(self, picture: Image, printed: Reading, is_pile: bool) -> None:
        """A game has one deck. Pictures on their own may be of any, and the latest is kept."""
        own = [face for face in self._gallery.faces if face.label == printed.card]
        seen = [face for face in own if face not in self._taught]
        if printed.place is None or (is_pile and len(seen) >= tuned.FACES_A_CARD):
            return
        top = self._top_finder.find(picture)
        if top is None or not top.is_sure or top.inside_by(printed.place) < tuned.NAME_INSET:
            return
        face = Face(printed.card, picture, top.corners, _CARD_SHAPE)
        self._views.append(view_of(face.taken_from) / _size_of(picture))
        if not is_pile and any(
            self._gallery.match_at(picture, old, old.found_at(picture, face.taken_from)).likeness
            > tuned.KNOWN_LIKENESS
            for old in own
        ):
            return
        self._gallery.add(face, in_place_of=seen[0] if len(seen) >= tuned.FACES_A_CARD else None)


def _reading_of(match: Match) -> Reading:
    confidence = tuned.SURE_CONFIDENCE if match.is_sure else tuned.LIKELY_CONFIDENCE
    return Reading(match.face.label, confidence, is_on_top=match.outline >= tuned.WHOLE_OUTLINE)


def _mirrored_corners(corners: Image, picture: Image) -> Image:
    """They still run clockwise."""
    return np.array([(picture.shape[1] - 1 - x, y) for x, y in corners[::-1]], np.float32)


def _is_beneath(place: Point, top: TopCard) -> bool:
    """Returns whether that is on an older card of the same pile."""
    return -tuned.PILE_REACH < top.inside_by(place) < 0


def _size_of(picture: Image) -> float:
    return math.sqrt(picture.shape[0] * picture.shape[1])


def _every_view(picture: Image) -> Iterator[Views]:
    """Yield the views square on, and then at each slant. Small cards take longest to look for."""
    size = min(_size_of(picture), 2 * min(picture.shape[:2]))
    if size < 32 or max(picture.shape[:2]) > 4 * size:
        return  # too small or too narrow to hold a card
    yield views_between(tuned.SMALL_SHARE * size, size)
    yield views_between(tuned.SMALLEST_SHARE * size, tuned.SMALL_SHARE * size)
    for slant in np.arange(4) * np.pi / 4:
        yield views_between(tuned.SMALL_SHARE * size, size, slant)
