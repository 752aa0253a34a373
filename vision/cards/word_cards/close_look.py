"""A list gets a second look: level, at the finder's best size, and with the room blanked out."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from vision.cards.ocr import Line, Ocr, View
from vision.cards.word_cards import thresholds as tuned
from vision.cards.word_cards.columns import (
    box_round,
    column_through,
    levelled,
    lists_in,
    offset,
    put_back,
    rows,
    slope_deg,
)
from vision.frame import Image

_LINE_PX, _MOST_SIDE_PX, _MOST_LINES = 24, 704, 40

_PAPER_LINE_PX, _PRINT_WIDTH_PX, _PAPER_STEP_LEVELS = 10, 11, 3


def column_about(ocr: Ocr, picture: Image, rough: Sequence[Line]) -> list[Line]:
    """Returns the lines of the list and those above and below it, from the top down."""
    core, lines = _look(ocr, picture, rough)
    if core and _was_misjudged(rough, core):
        core, lines = _look(ocr, picture, core)
    return column_through(core, lines) if core else []


def _was_misjudged(rough: Sequence[Line], core: Sequence[Line]) -> bool:
    was, now = (box_round(each, slope_deg(rough)) for each in (rough, core))
    beyond = abs(offset(now, was).imag) + (now.height - was.height) / 2
    spare = tuned.SPARE_ACROSS_HEIGHTS - beyond / median(line.height for line in rough)
    skew = math.remainder(slope_deg(core) - slope_deg(rough), 180)
    has_grown = now.length > tuned.GROWTH_RATIO * was.length
    return spare < tuned.CRAMPED_HEIGHTS or abs(skew) > tuned.ASKEW_DEG or has_grown


def _look(ocr: Ocr, picture: Image, rough: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """Returns the list as it is now seen, and all the lines about it."""
    angle, height = slope_deg(rough), median(line.height for line in rough)
    tight = box_round(rough, angle)
    box = replace(
        tight,
        length=tight.length + 2 * tuned.SPARE_ALONG_HEIGHTS * height,
        height=tight.height + 2 * tuned.SPARE_ACROSS_HEIGHTS * height,
    )
    zoom = min(_LINE_PX / height, _MOST_SIDE_PX / max(box.length, box.height))
    cut_zoom = max(zoom, min(1.0, 3 * zoom))  # the finder shrinks the rest without aliasing
    close = box.cut(picture, cut_zoom)
    middle = complex(close.shape[1] - 1, close.shape[0] - 1) / 2
    places = [offset(line, box) * cut_zoom + middle for line in rough]
    close = _card_alone(close, places, height * cut_zoom, tight.length * cut_zoom)
    view = View(round(max(close.shape[:2]) * zoom / cut_zoom), 0)
    found = (levelled(line, 0) for line in ocr.find_lines(close, view, _MOST_LINES))
    lines = rows([put_back(line, box, close, cut_zoom) for line in found if line])

    def shared(core: Sequence[Line]) -> int:
        return sum(any(math.dist(a.centre, b.centre) < height for b in rough) for a in core)

    return max(filter(shared, lists_in(picture, lines)), key=shared, default=[]), lines


def _card_alone(close: Image, places: Sequence[complex], line_px: float, width_px: float) -> Image:
    """Writing beside the card would run into its lines, so all beside its paper is blurred."""
    zoom = _PAPER_LINE_PX / line_px
    small = cv2.resize(close, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    bare = cv2.medianBlur(small, _PRINT_WIDTH_PX)
    filled = np.zeros(np.add(bare.shape[:2], 2), np.uint8)
    step, how = (_PAPER_STEP_LEVELS,) * 3, 4 | cv2.FLOODFILL_MASK_ONLY | 1 << 8
    for place in places:
        x, y = np.clip([place.real * zoom, place.imag * zoom], 0, np.subtract(bare.shape[1::-1], 1))
        cv2.floodFill(bare, filled, (int(x), int(y)), (0, 0, 0), step, step, how)
    top, bottom = (int(edge(place.imag for place in places) * zoom) for edge in (min, max))
    ys = np.arange(max(top, 0), min(bottom + 1, len(bare)))
    paper = filled[1:-1, 1:-1][ys]
    ys, paper = ys[paper.any(axis=1)], paper[paper.any(axis=1)]
    if len(ys) < _PAPER_LINE_PX:
        return close
    lefts, rights = paper.argmax(axis=1), paper.shape[1] - paper[:, ::-1].argmax(axis=1)
    if np.max(rights - lefts) < tuned.LEAST_PAPER_SHARE * width_px * zoom:
        return close
    all_ys = np.arange(len(close)) * zoom
    spare = tuned.FRAME_HEIGHTS * _PAPER_LINE_PX + 0.08 * np.abs(all_ys - all_ys.clip(top, bottom))
    left, right = -_outer_edge(ys, -lefts, all_ys) - spare, _outer_edge(ys, rights, all_ys) + spare
    xs = np.arange(close.shape[1]) * zoom
    is_beside = (xs < left[:, None]) | (xs > right[:, None])
    blurred = cv2.resize(cv2.blur(bare, (_PAPER_LINE_PX,) * 2), close.shape[1::-1])
    return np.where(is_beside[..., None], blurred, close)


def _outer_edge(ys: Image, xs: Image, all_ys: Image) -> Image:
    """Returns the straight edge that no row passes. Its median slope ignores fingers' dents."""
    half = len(ys) // 2
    slope = np.median((xs[half : 2 * half] - xs[:half]) / (ys[half : 2 * half] - ys[:half]))
    slope = np.clip(slope, -0.4, 0.4)
    return np.asarray(np.max(xs - slope * ys) + slope * all_ys)
