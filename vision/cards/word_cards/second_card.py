"""This module notices a second card beside the one that was read, when either may be on top."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from vision.cards.ocr import Line, Ocr, View
from vision.cards.word_cards import thresholds as tuned
from vision.cards.word_cards.alignment import CENTRED, guides_of
from vision.cards.word_cards.columns import (
    box_round,
    lists_in,
    offset,
    put_back,
    ratio,
    slope_deg,
    turned_towards,
)
from vision.cards.word_cards.wording import colours_of, read_line, turned_round
from vision.frame import Image

_LOOK_PX, _MOST_LINES, _TRIED_LINES = 480, 60, 4


def has_rival(
    ocr: Ocr, picture: Image, card: Sequence[Line], words: Sequence[Line], seen: list[list[Line]]
) -> bool:
    """Returns whether a list near the `card` is like its own `words`, and as whole.

    A list that this card covers in part is cut off along its edge, and so is no longer centred.
    Besides the lists that were `seen`, it looks afresh with the card level.
    """
    guide, *other_guides = guides_of(words)
    is_surely_centred = guide.side == CENTRED and not other_guides
    height, box = guide.origin.height, box_round(words, guide.origin.angle)
    reach = tuned.REACH_HEIGHTS * height
    about = replace(box, length=2 * reach, height=2 * reach)

    def may_be_a_word(line: Line) -> bool:
        is_as_high = ratio(line.height, height) < tuned.SAME_HEIGHT_RATIO
        return is_as_high and abs(offset(line, box)) < reach

    def is_rival(lines: Sequence[Line]) -> bool:
        is_centred = any(each.side == CENTRED for each in guides_of(lines))
        is_cut_off = is_surely_centred and len(lines) > 2 and not is_centred
        if is_cut_off or not _is_printed_alike(picture, lines, words):
            return False
        other = box_round(lines, turned_towards(slope_deg(lines), box.angle))
        if abs(other.angle - box.angle) > tuned.HALVES_SKEW_DEG:
            return True
        lines = sorted(lines, key=lambda line: offset(line, box).imag)
        if offset(lines[-1], box).imag < -box.height / 2:
            # A card straight above would hide the target if it were on top.
            return abs(guide.miss(other, guide.side)) > tuned.COLUMN_HEIGHTS
        # The idle half of a double card stands on its head, below the list.
        is_below = offset(lines[0], box).imag > box.height / 2
        return not (is_below and _is_upside_down(ocr, picture, lines[:_TRIED_LINES], other.angle))

    close = about.cut(picture)
    found = ocr.find_lines(close, View(_LOOK_PX, 0), _MOST_LINES)
    lists = seen + lists_in(picture, [put_back(line, about, close) for line in found])
    others = ([e for e in lines if may_be_a_word(e) and not _lies_on(e, card)] for lines in lists)
    return any(len(lines) > 1 and is_rival(lines) for lines in others)


def _lies_on(line: Line, card: Sequence[Line]) -> bool:
    """Returns whether its middle is among the card's lines, however the finder cut them up."""
    boxes = (box_round(pair, pair[0].angle) for pair in pairwise(card))
    places = ((offset(line, box), box) for box in boxes)
    return any(abs(at.real) < b.length / 2 and abs(at.imag) < b.height / 2 for at, b in places)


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
        ratio(paper.mean(), light) < tuned.SAME_LIGHT_RATIO
        and paper_step < tuned.SAME_HUE_SHARE * light + tuned.NOISE_LEVELS
        and _tint(ink - own_ink) < tuned.SAME_INK_LEVELS
    )


def _tint(step: Image) -> float:
    return float(np.abs(step - step.mean()).max())
