"""This module measures how much of a card's outline shows. Only the top card shows all of it."""

import itertools

import cv2
import numpy as np

from vision.cards import thresholds as tuned
from vision.cards.ocr import Line
from vision.frame import Image

_SIDE_PX = 320  # enough to keep the edges of neighbouring cards apart
_EDGE_STRENGTH = 14  # Sobel units: a step of about 5 levels, as between two pastel cards
_MOST_TILT_DEG = 10  # between a name's box and its card's sides
_SLANT_PX = 5  # perspective leans a card's sides a little
_LINES_TRIED = 16  # each way; a pile shows about half as many


def outline_shown(image: Image, name: Line) -> float:
    """Returns the share that shows of the best card-shaped outline that is square to this name."""
    zoom = _SIDE_PX / max(image.shape[:2])
    shrink = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    small = cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=shrink)
    small = cv2.GaussianBlur(small, (0, 0), 0.8)
    centre = (name.centre[0] * zoom, name.centre[1] * zoom)
    side = 2 * _SIDE_PX
    level = Line(centre, side, side, _card_angle(small, name.angle)).cut(small)
    across, down = gradients(level)
    level_edges = (abs(down) > _EDGE_STRENGTH) & (abs(down) > 3 * abs(across))
    upright_edges = (abs(across) > _EDGE_STRENGTH) & (abs(across) > 3 * abs(down))
    rows, runs_across = _straight_lines(level_edges)
    columns, runs_down = _straight_lines(upright_edges.T)
    best = 0.0
    for (top, bottom), (left, right) in itertools.product(
        _pairs_round_the_name(rows), _pairs_round_the_name(columns)
    ):
        width, height = right - left, bottom - top
        inset = min(min(_SIDE_PX - top, bottom - _SIDE_PX) / height,
                    min(_SIDE_PX - left, right - _SIDE_PX) / width)  # fmt: skip
        if (
            tuned.CARD_SHAPES[0] <= max(width, height) / min(width, height) <= tuned.CARD_SHAPES[1]
            and min(width, height) >= tuned.MIN_WIDTH_HEIGHTS * name.height * zoom
            and width > 0.8 * name.length * zoom
            and inset < tuned.NAME_EDGE_SHARE
        ):
            sides = [(runs_across[y, right] - runs_across[y, left]) / width for y in (top, bottom)]
            sides += [(runs_down[x, bottom] - runs_down[x, top]) / height for x in (left, right)]
            best = max(best, float(np.mean(sides)))
    return best


def gradients(image: Image) -> tuple[Image, Image]:
    """Returns the slopes across and down, in whichever colour changes most."""
    across, down = cv2.Sobel(image, cv2.CV_32F, 1, 0), cv2.Sobel(image, cv2.CV_32F, 0, 1)
    colour = (across**2 + down**2).argmax(axis=2)[..., None]
    across, down = (np.take_along_axis(slope, colour, 2)[..., 0] for slope in (across, down))
    return across, down


def _card_angle(image: Image, name_angle: float) -> float:
    """Returns the commonest direction of edges near the name's own, which is only rough."""
    across, down = gradients(image)
    strong = np.hypot(across, down) > _EDGE_STRENGTH
    tilts = (np.degrees(np.arctan2(down[strong], across[strong])) - name_angle + 45) % 90 - 45
    counts, bounds = np.histogram(tilts, 2 * _MOST_TILT_DEG, (-_MOST_TILT_DEG, _MOST_TILT_DEG))
    return name_angle + float(bounds[np.convolve(counts, [1, 2, 1], "same").argmax()]) + 0.5


def _straight_lines(edges: Image) -> tuple[list[int], Image]:
    """Returns the rows with the most edge, and each row's running count of edge pixels."""
    widened = cv2.dilate(edges.astype(np.uint8), np.ones((_SLANT_PX, 1), np.uint8))
    runs = widened.cumsum(axis=1, dtype=int)
    totals = np.convolve(runs[:, -1], [1, 2, 1], "same")
    peaks = np.flatnonzero((totals > np.roll(totals, 1)) & (totals >= np.roll(totals, -1)))
    return [int(row) for row in peaks[np.argsort(-totals[peaks])][:_LINES_TRIED]], runs


def _pairs_round_the_name(lines: list[int]) -> list[tuple[int, int]]:
    """Returns pairs of lines that have the name, which is in the middle, between them."""
    return [(low, high) for low in lines if low < _SIDE_PX for high in lines if high > _SIDE_PX]
