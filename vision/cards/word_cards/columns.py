"""This module groups lines of print that stand one above another."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from vision.cards.ocr import Line
from vision.cards.word_cards import thresholds as tuned
from vision.frame import Image

_SAMPLE_PX = 12


def offset(line: Line, origin: Line) -> complex:
    """Returns the step from the middle of `origin`: along it, and (the imaginary part) down."""
    step = complex(*line.centre) - complex(*origin.centre)
    return step * cmath.rect(1, -math.radians(origin.angle))


def moved(line: Line, step: complex) -> tuple[float, float]:
    """Returns the place at such an `offset`."""
    place = complex(*line.centre) + step * cmath.rect(1, math.radians(line.angle))
    return place.real, place.imag


def put_back(line: Line, box: Line, cut: Image, zoom: float = 1.0) -> Line:
    """Returns where a line lies in the picture, if it was found in this `cut` of the `box`."""
    middle = complex(cut.shape[1] - 1, cut.shape[0] - 1) / 2
    centre = moved(box, (complex(*line.centre) - middle) / zoom)
    return Line(centre, line.length / zoom, line.height / zoom, box.angle + line.angle)


def ratio(one: float, other: float) -> float:
    """Returns the larger over the smaller."""
    return max(one, other) / max(min(one, other), 1e-3)


def lists_in(picture: Image, lines: Sequence[Line]) -> list[list[Line]]:
    """Returns groups of two lines or more, of about one size and on one paper."""
    grounds = {line: ground_of(line.cut(picture, _SAMPLE_PX / line.height)) for line in lines}

    def go_together(one: Line, other: Line) -> bool:
        is_one_paper = np.abs(grounds[one] - grounds[other]).max() < tuned.SAME_PAPER_LEVELS
        return bool(is_one_paper) and _are_stacked(one, other)

    groups: list[list[Line]] = []
    for line in lines:
        near = [group for group in groups if any(go_together(line, each) for each in group)]
        groups = [group for group in groups if group not in near]
        groups.append([line, *(each for group in near for each in group)])
    return [group for group in groups if len(group) > 1]


def ground_of(strip: Image) -> Image:
    """Returns the colour that surrounds the letters."""
    rim = max(1, len(strip) // 6)
    return np.asarray(np.median(np.concatenate([strip[:rim], strip[-rim:]]), axis=(0, 1)))


def column_through(core: Sequence[Line], lines: Sequence[Line]) -> list[Line]:
    """Returns the list with the lines that go on from it either way, from the top down."""
    box, height = box_round(core, slope_deg(core)), median(line.height for line in core)
    box = replace(box, angle=turned_towards(box.angle, core[0].angle))

    def aside(line: Line) -> float:
        return abs(offset(line, box).real)

    column = list(core)
    for line in sorted(lines, key=aside):
        is_beyond = abs(offset(line, box).imag) > box.height / 2 - height / 4
        reach = box.length / 2 + (line.length / 2 + tuned.ASIDE_HEIGHTS * height) * is_beyond
        is_own_row = all(
            abs(offset(line, each).imag) > tuned.SAME_ROW_HEIGHTS * max(line.height, each.height)
            for each in column
        )
        if aside(line) < reach and is_own_row:
            column.append(line)
    return sorted(column, key=lambda line: offset(line, box).imag)


def slope_deg(lines: Sequence[Line]) -> float:
    """Returns the lines' slope, between -90 and 90. Long lines count most."""
    total = sum(cmath.rect((e.length / e.height) ** 2, 2 * math.radians(e.angle)) for e in lines)
    return math.degrees(cmath.phase(total)) / 2


def turned_towards(slope: float, angle: float) -> float:
    """Returns whichever of the two ways along the `slope` is nearer to the `angle`."""
    return angle + math.remainder(slope - angle, 180)


def box_round(lines: Sequence[Line], angle: float) -> Line:
    origin = Line(lines[0].centre, 0, 0, angle)
    middles = np.array([(step.real, step.imag) for step in (offset(e, origin) for e in lines)])
    halves = np.array([(each.length, each.height) for each in lines]) / 2
    low, high = (middles - halves).min(axis=0), (middles + halves).max(axis=0)
    length, height = (high - low).tolist()
    return Line(moved(origin, complex(*(low + high) / 2)), length, height, angle)


def levelled(line: Line, angle: float) -> Line | None:
    """Returns the line pointing the way of `angle`, or None if it runs across that."""
    skew = math.remainder(line.angle - angle, 180)
    is_stubby = line.length < tuned.STUBBY_SHAPE * line.height
    if abs(skew) > tuned.SKEW_DEG and not is_stubby:
        return None
    return Line(line.centre, line.length, line.height, angle + (0 if is_stubby else skew))


def rows(lines: Sequence[Line]) -> list[Line]:
    """The finder may part the words of one line: here they are joined. All point one way."""
    joined: list[Line] = []
    for line in sorted(lines, key=lambda line: offset(line, lines[0]).real):
        before = next((each for each in joined if _follows(line, each)), None)
        if before:
            joined.remove(before)
            line = box_round([before, line], max(before, line, key=lambda e: e.length).angle)
        joined.append(line)
    return joined


def _follows(line: Line, before: Line) -> bool:
    step, height = offset(line, before), min(line.height, before.height)
    return (
        abs(step.imag) < tuned.SAME_ROW_HEIGHTS * height
        and step.real - (line.length + before.length) / 2 < tuned.WORD_GAP_HEIGHTS * height
        and max(line.height, before.height) < 1.5 * height
    )


def _are_stacked(one: Line, other: Line) -> bool:
    shorter, longer = sorted((one, other), key=lambda line: line.length / line.height)
    step, (low, high) = offset(shorter, longer), sorted((one.height, other.height))
    return (
        levelled(shorter, longer.angle) is not None
        and high < tuned.HEIGHT_RATIO * low
        and abs(step.imag) < tuned.GAP_HEIGHTS * (low + high) / 2
        and abs(step.real) < max(one.length, other.length) / 2 + 0.3 * abs(step.imag)
    )
