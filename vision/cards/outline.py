"""How much of a card's outline shows. Only the top card of a pile shows all of it."""

import itertools

import cv2
import numpy as np

from vision.cards.lettering import Line
from vision.frame import Image

_SIDE_PX = 320  # enough to keep the edges of neighbouring cards apart
_EDGE_STRENGTH = 14  # Sobel units: a step of about 5 levels, as between two pastel cards
_MOST_TILT_DEG = 10  # between a name's box and its card's sides
_SLANT_PX = 5  # perspective leans a card's sides a little
_LINES_TRIED = 16  # each way; a pile shows about half as many
_CARD_SHAPES = (1.15, 1.8)  # long side over short: 1.4, foreshortened either way
_MIN_WIDTH_IN_LINE_HEIGHTS = 3.0
_NAME_INSET = 0.3  # a name lies within this share of the card from one of its edges


def outline_shown(image: Image, name: Line) -> float:
    """The share, from 0 to 1, of the best card-shaped outline that is square to this name."""
    zoom = _SIDE_PX / max(image.shape[:2])
    shrink = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    small = cv2.GaussianBlur(
        cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=shrink), (0, 0), 0.8
    )
    centre = (name.centre[0] * zoom, name.centre[1] * zoom)
    side = 2 * _SIDE_PX
    level = Line(centre, side, side, _card_angle(small, name.angle)).cut(small)
    across, down = gradients(level)
    level_edges = (abs(down) > _EDGE_STRENGTH) & (abs(down) > 3 * abs(across))
    upright_edges = (abs(across) > _EDGE_STRENGTH) & (abs(across) > 3 * abs(down))
    rows, row_runs = _straight_lines(level_edges)
    columns, column_runs = _straight_lines(upright_edges.T)
    best = 0.0
    for (top, bottom), (left, right) in itertools.product(_round(rows), _round(columns)):
        width, height = right - left, bottom - top
        inset = min(min(_SIDE_PX - top, bottom - _SIDE_PX) / height,
                    min(_SIDE_PX - left, right - _SIDE_PX) / width)  # fmt: skip
        if (
            _CARD_SHAPES[0] <= max(width, height) / min(width, height) <= _CARD_SHAPES[1]
            and min(width, height) >= _MIN_WIDTH_IN_LINE_HEIGHTS * name.height * zoom
            and width > 0.8 * name.length * zoom
            and inset < _NAME_INSET
        ):
            sides = [(row_runs[y, right] - row_runs[y, left]) / width for y in (top, bottom)]
            sides += [
                (column_runs[x, bottom] - column_runs[x, top]) / height for x in (left, right)
            ]
            best = max(best, float(np.mean(sides)))
    return best


def gradients(image: Image) -> tuple[Image, Image]:
    """Across and down, in whichever colour changes most."""
    across, down = cv2.Sobel(image, cv2.CV_32F, 1, 0), cv2.Sobel(image, cv2.CV_32F, 0, 1)
    colour = (across**2 + down**2).argmax(axis=2)[..., None]
    across, down = (np.take_along_axis(slope, colour, 2)[..., 0] for slope in (across, down))
    return across, down


def _card_angle(image: Image, name_angle: float) -> float:
    """The commonest direction of edges near the name's own, which is only rough."""
    across, down = gradients(image)
    strong = np.hypot(across, down) > _EDGE_STRENGTH
    tilts = (np.degrees(np.arctan2(down[strong], across[strong])) - name_angle + 45) % 90 - 45
    counts, bounds = np.histogram(tilts, 2 * _MOST_TILT_DEG, (-_MOST_TILT_DEG, _MOST_TILT_DEG))
    return name_angle + float(bounds[np.convolve(counts, [1, 2, 1], "same").argmax()]) + 0.5


def _straight_lines(edges: Image) -> tuple[list[int], Image]:
    """The rows with the most edge, and each row's running count of edge pixels."""
    runs = cv2.dilate(edges.astype(np.uint8), np.ones((_SLANT_PX, 1), np.uint8)).cumsum(
        axis=1, dtype=int
    )
    totals = np.convolve(runs[:, -1], [1, 2, 1], "same")
    peaks = np.flatnonzero((totals > np.roll(totals, 1)) & (totals >= np.roll(totals, -1)))
    return [int(row) for row in peaks[np.argsort(-totals[peaks])][:_LINES_TRIED]], runs


def _round(lines: list[int]) -> list[tuple[int, int]]:
    """Pairs of lines that have the name, which is in the middle, between them."""
    return [(low, high) for low in lines if low < _SIDE_PX for high in lines if high > _SIDE_PX]
