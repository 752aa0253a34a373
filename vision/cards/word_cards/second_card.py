"""Notices a second card against the one that was read, when either might be the one on top."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from vision.cards.lettering import Line, Ocr, View
from vision.cards.word_cards.alignment import CENTRED, guides_of
from vision.cards.word_cards.columns import (
    box_round,
    lists_in,
    moved,
    offset,
    slope_deg,
    turned_towards,
)
from vision.cards.word_cards.wording import colours_of, read_line, turned_round
from vision.frame import Image

_REACH_HEIGHTS, _COLUMN_HEIGHTS = 13, 2.0  # These are heights of the card's lines.
_SAME_HEIGHT_RATIO, _HALVES_SKEW_DEG = 1.5, 30
# Two cards of a deck differ in how they are lit, and hardly in hue.
_SAME_LIGHT_RATIO, _SAME_INK_LEVELS = 1.6, 21
_SAME_HUE_SHARE, _NOISE_LEVELS = 0.03, 4
_LOOK_PX, _MOST_LINES, _TRIED_LINES = 480, 60, 4


def has_rival(
    ocr: Ocr, picture: Image, card: Sequence[Line], words: Sequence[Line], seen: list[list[Line]]
) -> bool:
    """Whether a list near the `card` is like its own `words`, and as whole.

    A list that this card covers in part is cut off along its edge, and so is no longer centred.
    Besides the lists that were `seen`, it looks afresh with the card level.
    """
    guide, *other_guides = guides_of(words)
    is_surely_centred = guide.side == CENTRED and not other_guides
    height, box = guide.origin.height, box_round(words, guide.origin.angle)
    about = replace(box, length=2 * _REACH_HEIGHTS * height, height=2 * _REACH_HEIGHTS * height)

    def may_be_a_word(line: Line) -> bool:
        is_near = abs(offset(line, box)) < _REACH_HEIGHTS * height
        return is_near and _are_near(line.height, height, _SAME_HEIGHT_RATIO)

    def is_rival(lines: Sequence[Line]) -> bool:
        is_centred = any(each.side == CENTRED for each in guides_of(lines))
        is_cut_off = is_surely_centred and len(lines) > 2 and not is_centred
        if is_cut_off or not _is_printed_alike(picture, lines, words):
            return False
        other = box_round(lines, turned_towards(slope_deg(lines), box.angle))
        if abs(other.angle - box.angle) > _HALVES_SKEW_DEG:
            return True
        lines = sorted(lines, key=lambda line: offset(line, box).imag)
        if offset(lines[-1], box).imag < -box.height / 2:
            # A card straight above would hide the target if it were on top.
            return abs(guide.miss(other, guide.side)) > _COLUMN_HEIGHTS
        # The idle half of a double card stands on its head, below the list.
        is_below = offset(lines[0], box).imag > box.height / 2
        return not (is_below and _is_upside_down(ocr, picture, lines[:_TRIED_LINES], other.angle))

    lists = seen + lists_in(picture, _lines_in(ocr, picture, about))
    others = ([e for e in lines if may_be_a_word(e) and not _lies_on(e, card)] for lines in lists)
    return any(len(lines) > 1 and is_rival(lines) for lines in others)


def _lines_in(ocr: Ocr, picture: Image, square: Line) -> list[Line]:
    close = square.cut(picture)
    middle = complex(len(close) - 1, len(close) - 1) / 2
    return [
        replace(e, centre=moved(square, complex(*e.centre) - middle), angle=e.angle + square.angle)
        for e in ocr.find_lines(close, View(_LOOK_PX, 0), _MOST_LINES)
    ]


def _lies_on(line: Line, card: Sequence[Line]) -> bool:
    """Its middle is among the card's lines, even if the finder has cut them up otherwise."""
    boxes = (box_round(pair, pair[0].angle) for pair in pairwise(card))
    places = ((offset(line, box), box) for box in boxes)
    return any(
        abs(at.real) < box.length / 2 and abs(at.imag) < box.height / 2 for at, box in places
    )


def _is_upside_down(ocr: Ocr, picture: Image, lines: Sequence[Line], angle: float) -> bool:
    upright = [replace(line, angle=turned_towards(line.angle, angle)) for line in lines]
    one_way, other_way = (
        sum(read_line(ocr, picture, line).sureness for line in way)
        for way in (upright, map(turned_round, upright))
    )
    return other_way > one_way


def _is_printed_alike(picture: Image, lines: Sequence[Line], words: Sequence[Line]) -> bool:
    (paper, ink), (own_paper, own_ink) = (
        np.median([colours_of(line.strip(picture)) for line in each], axis=0) + 1
        for each in (lines, words)
    )
    light = own_paper.mean()
    # A shadow scales the colours, and glare adds white to them.
    paper_step = min(_tint(paper * light / paper.mean() - own_paper), _tint(paper - own_paper))
    return bool(
        _are_near(paper.mean(), light, _SAME_LIGHT_RATIO)
        and paper_step < _SAME_HUE_SHARE * light + _NOISE_LEVELS
        and _tint(ink - own_ink) < _SAME_INK_LEVELS
    )


def _tint(step: Image) -> float:
    return float(np.abs(step - step.mean()).max())


def _are_near(one: float, other: float, ratio: float) -> bool:
    return max(one, other) < ratio * min(one, other)
