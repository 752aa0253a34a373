"""This module reads a printed Taboo card that is held to the camera."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from statistics import median

import numpy as np

from engine.taboo.cards import Card
from vision.cards.ocr import Line, Ocr, View
from vision.cards.word_cards import thresholds as tuned
from vision.cards.word_cards.alignment import is_in_line
from vision.cards.word_cards.card_layout import CardLayout, is_on_a_band, lay_out
from vision.cards.word_cards.close_look import column_about
from vision.cards.word_cards.columns import lists_in, moved, offset
from vision.cards.word_cards.second_card import has_rival
from vision.cards.word_cards.wording import (
    Wording,
    is_mirrored,
    mirrored_line,
    read_line,
    turned_round,
)
from vision.frame import Image, mirrored

# The finder misses much of what runs up the picture, and what is very small or very large.
PICTURE_VIEWS = (View(640, 0), View(640, 90), View(960, 0), View(512, 45))
_MOST_LINES, _MOST_LISTS, _MOST_ROWS = 60, 3, 24
_SMALLEST_SIDE_PX, _TRIES_A_LIST = 32, 2


@dataclass(frozen=True)
class PrintedCard:
    """`sureness` is the chance of its weakest letter. `lines` are where its entries stand."""

    card: Card
    sureness: float
    lines: tuple[Line, ...]

    @property
    def is_clear(self) -> bool:
        """Returns whether it is read so well that a second look would hardly better it."""
        is_whole = self.is_in_line and len(self.card.forbidden) >= tuned.FULL_LIST
        return is_whole and self.sureness >= tuned.SURE_LETTER

    @property
    def is_in_line(self) -> bool:
        return is_in_line(self.lines[: -len(self.words)], self.words)

    @property
    def words(self) -> tuple[Line, ...]:
        return self.lines[-len(self.card.forbidden) :]

    @property
    def is_upright(self) -> bool:
        return math.cos(math.radians(self.lines[-1].angle)) > 0


@cache
def shared_ocr() -> Ocr:
    """The networks are loaded on first need. Threads may share them."""
    return Ocr()


def read_card(picture: Image, ocr: Ocr | None = None) -> Card | None:
    """Returns the card in a BGR picture, or None if there is none or the reading is unsure."""
    found = find_card(picture, ocr or shared_ocr())
    return found.card if found else None


def find_card(
    picture: Image, ocr: Ocr, views: Sequence[View] = PICTURE_VIEWS
) -> PrintedCard | None:
    if picture.ndim != 3 or picture.shape[2] != 3 or picture.dtype != np.uint8:
        raise ValueError(
            f"Cannot read a card in an array of {picture.dtype} shaped {picture.shape}. "
            "Give a BGR picture of 8 bits a channel."
        )
    if min(picture.shape[:2]) < _SMALLEST_SIDE_PX:
        return None
    return _find(picture, ocr, views, may_be_mirrored=True)


def _find(
    picture: Image, ocr: Ocr, views: Sequence[View], may_be_mirrored: bool
) -> PrintedCard | None:
    found: list[PrintedCard] = []
    tried: list[Sequence[Line]] = []
    seen: list[list[Line]] = []
    for view in views:
        lists = _lists_seen(picture, ocr, view)
        seen += lists
        for core in lists[:_MOST_LISTS]:
            is_read = any(_is_part_of(core, each.lines) for each in found if each.is_clear)
            if is_read or sum(_is_part_of(core, each) for each in tried) >= _TRIES_A_LIST:
                continue
            tried.append(core)
            found += _read_column(ocr, picture, core)
            is_unread = not any(each.is_clear for each in found)
            if may_be_mirrored and is_unread and is_mirrored(ocr, picture, core):
                return _find_in_the_mirror(picture, ocr, views[views.index(view) :])
            # One that is upside down may be the idle half of a double card.
            if any(each.is_clear and each.is_upright for each in found):
                break
        best = _best(found)
        if best and (best.is_clear or sum(each.card == best.card for each in found) > 1):
            break
    best = _best(found)
    if best is None or not best.is_in_line or has_rival(ocr, picture, best.lines, best.words, seen):
        return None
    return best


def _find_in_the_mirror(picture: Image, ocr: Ocr, views: Sequence[View]) -> PrintedCard | None:
    """Its lines are given where they stand in the picture itself."""
    found = _find(mirrored(picture), ocr, views, may_be_mirrored=False)
    lines = (mirrored_line(line, picture) for line in found.lines) if found else ()
    return found and replace(found, lines=tuple(lines))


def _best(found: Sequence[PrintedCard]) -> PrintedCard | None:
    def merit(each: PrintedCard) -> float:
        words = len(each.card.forbidden)
        return min(words, tuned.FULL_LIST) + each.sureness + each.is_in_line / 2 + words / 100

    in_play = (each for each in found if not any(_is_idle_half(each, other) for other in found))
    return max(in_play, key=merit, default=None)


def _is_idle_half(one: PrintedCard, other: PrintedCard) -> bool:
    """A double card's idle half is upside down, and foot to foot with an upright card."""
    last, others_last = one.lines[-1], other.lines[-1]
    return (
        other.is_upright
        and not one.is_upright
        and abs(math.remainder(last.angle - others_last.angle - 180, 360)) < tuned.HALVES_SKEW_DEG
        and 0 < offset(others_last, last).imag < tuned.HALVES_APART_HEIGHTS * last.height
    )


def _lists_seen(picture: Image, ocr: Ocr, view: View) -> list[list[Line]]:
    """The lists most like a card's come first: of about five lines, and none of them long."""

    def promise(lines: Sequence[Line]) -> float:
        shape = median(line.length / line.height for line in lines)
        return min(len(lines), tuned.FULL_LIST) - max(0, shape - tuned.WORD_SHAPE)

    lists = lists_in(picture, ocr.find_lines(picture, view, _MOST_LINES))
    return sorted(lists, key=promise, reverse=True)


def _is_part_of(core: Sequence[Line], lines: Sequence[Line]) -> bool:
    return all(any(math.dist(a.centre, b.centre) < b.height for b in lines) for a in core)


def _read_column(ocr: Ocr, picture: Image, core: Sequence[Line]) -> list[PrintedCard]:
    """Returns the cards in the column, of which a double card gives two."""
    lines = column_about(ocr, picture, core)
    if not 2 <= len(lines) <= _MOST_ROWS:
        return []
    upright, inverted = _read_either_way(ocr, picture, lines)
    layouts = (lay_out(_with_lost_rows(ocr, picture, way)) for way in (upright, inverted[::-1]))
    return [_printed(layout) for layout in layouts if layout and _is_legible(layout)]


def _printed(layout: CardLayout) -> PrintedCard:
    weakest = min(each.weakest for each in layout.lines)
    return PrintedCard(layout.card, weakest, tuple(each.line for each in layout.lines))


def _is_legible(layout: CardLayout) -> bool:
    sureness = [each.sureness for each in layout.lines]
    least, mean = min(sureness), float(np.mean(sureness))
    return least >= tuned.LEAST_SURENESS and mean >= tuned.LEAST_MEAN_SURENESS


def _read_either_way(
    ocr: Ocr, picture: Image, lines: Sequence[Line]
) -> tuple[list[Wording], list[Wording]]:
    """Returns the upright lines and the inverted ones. Each is first tried as the last one lay."""
    ways: tuple[list[Wording], list[Wording]] = ([], [])
    is_turned = False
    for number, line in enumerate(lines):
        wording = read_line(ocr, picture, turned_round(line) if is_turned else line)
        if wording.weakest < tuned.CLEAR_LETTER or len(wording.letters) < 3 or not number:
            other = read_line(ocr, picture, turned_round(wording.line))
            # Some words read as well either way, and then stand as their neighbours do.
            is_surer = other.sureness > wording.sureness + 0.03 * bool(number)
            if is_surer and other.evidence > 0.6 * wording.evidence:
                wording, is_turned = other, not is_turned
        if wording.sureness >= tuned.LEGIBLE:
            ways[is_turned].append(wording)
    return ways


def _with_lost_rows(ocr: Ocr, picture: Image, column: list[Wording]) -> list[Wording]:
    """Where an even list has a hole, the reader may manage what the finder missed."""
    steps = [offset(lower.line, upper.line) for upper, lower in pairwise(column)]
    if len(steps) < 3:
        return column
    pitch, whole = median(step.imag for step in steps), column[:1]
    for step, (upper, lower) in zip(steps, pairwise(column), strict=True):
        is_like = upper.size < tuned.LOST_ROW_SIZE * lower.size and not is_on_a_band(upper, [lower])
        is_in_list = upper is not column[0] and is_like
        if is_in_list and tuned.LOST_ROW_PITCHES[0] < step.imag / pitch < tuned.LOST_ROW_PITCHES[1]:
            length = max(each.line.length for each in column)
            hole = replace(lower.line, centre=moved(upper.line, step / 2), length=length)
            if (lost := read_line(ocr, picture, hole)).sureness >= tuned.LEGIBLE:
                whole.append(replace(lost, size=lower.size))
        whole.append(lower)
    return whole
