"""This module finds a card by geometry alone: four straight edges, with print between them."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from vision.frame import Image
from vision.table.pile import thresholds as tuned
from vision.table.pile.picture import (
    MIDDLE_PX,
    SIDE_PX,
    SPAN_PX,
    PilePicture,
    grown,
    ink_of,
    mask_of,
    mean_colour,
)

_ANGLES = 90
_VOTED = np.arange(-6, 7)  # An edge's own direction is only good to so many of those angles.
_REACH_PX = 142  # This is from the picture's middle to its corner.
_NEW_LINES, _OLD_LINES, _LEAST_VOTES = 24, 16, 6
_TURNS = (np.arange(_ANGLES)[:, None] + _VOTED) % _ANGLES
_COSINES, _SINES = (way(_TURNS * np.pi / _ANGLES, dtype=np.float32) for way in (np.cos, np.sin))
_FIRST_CELLS = _TURNS * 2 * _REACH_PX
_SAME_LINE = (0.05, 1.5)  # These are radians and pixels.
_PEAK = np.ones((5, 3), np.uint8)
_ALONG = np.arange(-_REACH_PX, _REACH_PX + 1, dtype=np.float32)
_ACROSS = np.array([-1, 0, 1], np.float32)[:, None, None]
_ASKEW_RAD = 0.42
_BREAK, _BEYOND_PX = np.ones((1, 5), np.uint8), (3, 15)
_ROUNDED_PX = 2  # A card's corners are rounded.
_MOST_TRIED, _GAP_PX = 12, 5


class Outline(NamedTuple):
    """`corners` run clockwise. `shown` is the share of its sides that runs along an edge."""

    corners: Image
    shown: float

    @property
    def is_whole(self) -> bool:
        return self.shown >= tuned.WHOLE_OUTLINE

    @property
    def area(self) -> float:
        """Returns it in square spans."""
        return cv2.contourArea(self.corners) / SPAN_PX**2


class Edges(NamedTuple):
    """These masks say which edges lie still, which are new, and which are no part of the table."""

    still: Image
    new: Image
    foreign: Image


def find_card(
    picture: PilePicture, edges: Edges, known: Image | None = None, area: float | None = None
) -> Outline | None:
    """Returns the uncovered card that best fits the edges.

    A card that lands square on the one with the `known` corners may bring no edge of its own.
    Earlier cards had this `area`. Without it, a larger outline is preferred to a part of it.
    """
    lines = _lines(picture, edges)
    if known is not None:
        lines = np.concatenate([lines, _sides_of(known)])
    if len(lines) < 4:
        return None
    sides = _fours(lines)
    corners = _crossings(lines, sides)
    is_card = _is_card_shaped(corners)
    sides, corners = sides[is_card], corners[is_card]
    if len(sides) == 0:
        return None
    shown, new, foreign, runs_on = _shares_shown(picture, edges, lines, sides, corners)
    whole = (shown - tuned.TABLE_EDGE_COST * (shown - foreign)).mean(axis=1)
    size = np.log(_areas(corners) / SPAN_PX**2)
    size = -2 * abs(size - math.log(area)) if area else size
    score = whole + tuned.NEW_EDGE_WORTH * new.mean(axis=1) + tuned.SIZE_WORTH * size
    score -= tuned.RUNNING_ON_COST * runs_on
    is_whole = (
        (runs_on < tuned.MOST_RUNNING_ON)
        & (whole >= tuned.LEAST_OUTLINE)
        & (shown.min(axis=1) >= tuned.LEAST_SIDE)
    )
    found: list[tuple[float, Outline]] = []
    for each in np.flatnonzero(is_whole)[np.argsort(-score[is_whole])][:_MOST_TRIED]:
        if found and score[each] < max(worth for worth, _ in found):
            break
        place = (corners[each] + MIDDLE_PX).astype(np.float32)
        place = place if cv2.contourArea(place, oriented=True) > 0 else place[::-1].copy()
        uneven = _uneven_rim(picture, place)
        cost = tuned.UNEVEN_RIM_COST * uneven
        if whole[each] - cost >= tuned.LEAST_OUTLINE and has_print(picture, place):
            found.append((score[each] - cost, Outline(place, float(whole[each] - cost))))
    return max(found, key=lambda each: each[0])[1] if found else None


def _uneven_rim(picture: PilePicture, corners: Image) -> float:
    """Returns the share of the rim that is not of one colour, as a card's own border is."""
    steps = np.linspace(0.1, 0.9, 12, dtype=np.float32)[:, None, None]
    shares = []
    for inset_px in (1.5, 2.5, 4):
        inner = grown(corners, -inset_px)
        points = inner + steps * (np.roll(inner, 1, axis=0) - inner)
        rim = cv2.remap(picture.tones, points, None, cv2.INTER_LINEAR).reshape(-1, 3)
        usual = np.sort(rim, axis=0)[len(rim) // 2]
        shares.append(np.mean(abs(rim - usual).max(axis=1) > tuned.RIM_RATIO))
    return float(min(shares))


def _lines(picture: PilePicture, edges: Edges) -> Image:
    """Returns straight edges, each as its normal's angle and its distance from the middle."""
    rows, columns = np.nonzero(edges.still & edges.foreign)
    turns = (picture.normals[rows, columns] * (_ANGLES / np.pi) + 0.5).astype(int) % _ANGLES
    x, y = ((each[:, None] - MIDDLE_PX).astype(np.float32) for each in (columns, rows))
    cells = _FIRST_CELLS[turns] + (
        x * _COSINES[turns] + y * _SINES[turns] + (_REACH_PX + 0.5)
    ).astype(int)
    are_new = edges.new[rows, columns]
    are_near = np.hypot(x, y)[:, 0] < 1.2 * SPAN_PX
    new, near = _peaks(cells[are_new], _NEW_LINES), _peaks(cells[are_near], _OLD_LINES)
    is_alike: Image = abs(near[:, None] - new) < _SAME_LINE
    is_repeat = np.any(np.all(is_alike, axis=2), axis=1)
    return np.concatenate([new, near[~is_repeat]])


def _peaks(cells: Image, count: int) -> Image:
    votes: Image = np.bincount(cells.ravel(), minlength=_ANGLES * 2 * _REACH_PX).astype(np.float32)
    votes = cv2.sepFilter2D(
        votes.reshape(_ANGLES, -1), -1, np.array([0.5, 1, 0.5]), np.array([0.2, 0.6, 0.2])
    )
    peaks = np.flatnonzero((votes >= _LEAST_VOTES) & (votes == cv2.dilate(votes, _PEAK)))
    turns, distances = np.divmod(peaks[np.argsort(-votes.ravel()[peaks])][:count], 2 * _REACH_PX)
    return np.column_stack([turns * np.pi / _ANGLES, distances - _REACH_PX])


def _sides_of(corners: Image) -> Image:
    x, y = (np.roll(corners, -1, axis=0) - corners).T
    normals = np.arctan2(x, -y) % np.pi
    return np.column_stack([normals, (_ways(normals) * (corners - MIDDLE_PX)).sum(axis=1)])


def _ways(angles: Image) -> Image:
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def _fours(lines: Image) -> Image:
    """Returns the numbers of four lines, in order round a shape whose opposite sides run alike."""
    normals, distances = lines.T
    one, other = np.triu_indices(len(lines), 1)
    cosines = np.cos(normals[one] - normals[other])
    apart = abs(distances[one] - np.sign(cosines) * distances[other]) / SPAN_PX
    shortest, longest = tuned.CARD_SIDES_SPANS
    is_pair = (abs(cosines) > np.cos(tuned.MOST_TAPER_RAD)) & (apart > shortest) & (apart < longest)
    one, other = one[is_pair], other[is_pair]
    is_across = abs(np.cos(normals[one, None] - normals[one])) < np.sin(tuned.MOST_SKEW_RAD)
    first, second = np.nonzero(np.triu(is_across))
    return np.column_stack([one[first], one[second], other[first], other[second]])


def _crossings(lines: Image, sides: Image) -> Image:
    """Returns where each side begins, from the picture's middle."""
    (x, y), distances = _ways(lines[:, 0]).T, lines[:, 1]
    sines = np.outer(x, y) - np.outer(y, x) + 1e-9
    across = (np.outer(distances, y) - np.outer(y, distances)) / sines
    down = (np.outer(x, distances) - np.outer(distances, x)) / sines
    return np.asarray(np.dstack([across, down])[np.roll(sides, 1, axis=1), sides])


def _areas(corners: Image) -> Image:
    one, other = corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1]
    return np.asarray(abs(one[:, 0] * other[:, 1] - one[:, 1] * other[:, 0]) / 2)


def _is_card_shaped(corners: Image) -> Image:
    areas, (least, most) = _areas(corners) / SPAN_PX**2, tuned.CARD_AREAS_SPANS
    is_in_view = abs(corners).reshape(-1, 8).max(axis=1) < SIDE_PX / 2 + 4
    lengths = np.hypot(*(corners - corners[:, [1, 2, 3, 0]]).T)
    is_in_view &= lengths.min(axis=0) > tuned.CARD_SIDES_SPANS[0] * SPAN_PX
    return np.asarray(is_in_view & (areas > least) & (areas < most))


def _shares_shown(
    picture: PilePicture, edges: Edges, lines: Image, sides: Image, corners: Image
) -> tuple[Image, ...]:
    """Returns the share of each side that runs along each kind of edge.

    Last comes how far the sides run on beyond their corners, as those of a cloth's checks do.
    """
    normals, distances = lines.astype(np.float32).T[..., None]
    cos, sin = np.cos(normals), np.sin(normals)
    xs = ((distances + _ACROSS) * cos - _ALONG * sin + MIDDLE_PX).reshape(-1, len(_ALONG))
    ys = ((distances + _ACROSS) * sin + _ALONG * cos + MIDDLE_PX).reshape(-1, len(_ALONG))
    fields = cv2.merge([picture.normals, *np.array(edges, np.float32)])
    seen = cv2.remap(fields, xs, ys, cv2.INTER_NEAREST).reshape(3, len(lines), -1, 4)
    is_edge = _runs_along(seen[..., 0], normals) & (seen[..., 1] > 0)
    kinds = np.concatenate([(is_edge & (seen[..., kind] > 0)).any(axis=0) for kind in (1, 2, 3)])
    runs = cv2.morphologyEx(kinds.astype(np.uint8), cv2.MORPH_CLOSE, _BREAK).cumsum(
        axis=1, dtype=int
    )
    runs = runs.reshape(3, len(lines), -1)
    ways = _ways(lines[:, 0] + np.pi / 2)[sides]
    ends = [(ways * each).sum(axis=2) + _REACH_PX for each in (corners, np.roll(corners, -1, 1))]
    first, last = np.minimum(*ends).astype(int), np.maximum(*ends).astype(int)

    def share(run: Image, start: Image, end: Image) -> Image:
        start, end = start.clip(0, 2 * _REACH_PX), end.clip(0, 2 * _REACH_PX)
        return np.asarray((run[sides, end] - run[sides, start]) / (end - start).clip(1))

    before = share(runs[0], first - _BEYOND_PX[1], first - _BEYOND_PX[0])
    after = share(runs[0], last + _BEYOND_PX[0], last + _BEYOND_PX[1])
    shares = (share(run, first + _ROUNDED_PX, last - _ROUNDED_PX) for run in runs)
    return *shares, (before + after).mean(axis=1) / 2


def _runs_along(edge_normals: Image, normals: Image) -> Image:
    return np.asarray(abs(abs(edge_normals - normals) - np.pi / 2) > np.pi / 2 - _ASKEW_RAD)


def gaps_in(picture: PilePicture, corners: Image) -> Image:
    """Returns a mask of the stretches of an outline that show no edge, and may have a finger on."""
    gaps = np.zeros((SIDE_PX, SIDE_PX), np.uint8)
    ends = zip(corners, np.roll(corners, -1, axis=0), _sides_of(corners)[:, 0], strict=True)
    for start, end, normal in ends:
        points = np.linspace(start, end, max(round(math.dist(start, end)), 2 * _GAP_PX))
        near = points + np.arange(-2, 3)[:, None, None] * _ways(normal)
        columns, rows = near.round().astype(int).clip(0, SIDE_PX - 1).T
        is_edge = _runs_along(picture.normals[rows, columns], normal) & picture.edges[rows, columns]
        is_gap = np.convolve(is_edge.any(axis=1), np.ones(_GAP_PX), "same") == 0
        gaps[rows[is_gap, 2], columns[is_gap, 2]] = 1
    return gaps


def has_print(picture: PilePicture, corners: Image) -> bool:
    """Print has sharp edges that run every way. A cup, a shadow and the table's grain have none."""
    is_sharp = picture.steepness > max(tuned.PRINT_EDGE, 2 * picture.faintest_edge)
    inside = mask_of(corners, -tuned.RIM_PX)
    strokes = picture.strokes[(inside & picture.edges & is_sharp) > 0]
    crossing = (len(strokes) - np.linalg.norm(strokes.sum(axis=0))) / max(inside.sum(), 1)
    if crossing < tuned.PRINT_SHARE:
        return False
    # A shiny thing has such edges too, but even an ace has ink in its middle.
    ink = ink_of(mean_colour(picture.tones))[mask_of(corners, -tuned.INK_INSET_PX) > 0]
    return bool(np.count_nonzero(ink > tuned.INK_RATIO) > tuned.INK_SHARE * ink.size)
