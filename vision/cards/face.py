"""A face is one known card's picture. It says how well a place in another picture shows it.

A place is a 3 by 3 matrix into the picture from the card's own plane, in which its middle is 0, its
long side runs down, and its area is 1.
"""

from functools import cached_property

import cv2
import numpy as np

from vision.cards.edge_directions import agreement, strokes_of, warped
from vision.frame import Image, resized, shrunk
from vision.numerics import homography_levers

TURNS = 36
COARSE_PX, COARSE_SIDE_PX = 19, 29  # a unit of the card's plane, and a square that holds any turn
_FINE_PX = 64
_KEPT_PX = 3 * _FINE_PX
_INSET = 0.93  # the outline is the same for every card, and depends on what lies beneath
_BLOCKS = (3, 4)
_REACHES_PX = (7, 4, 2)
_LEAST_BLOCKS, _LEAST_BLOCK_LIKENESS = 4, 0.3
_STIFFNESS = 0.02  # holds the corners where no block says otherwise
_MOST_SHAPE = 1.9
_INKED_SHARE, _BLANK_WEIGHT = 0.45, 0.15
_RIM_PX = 4


class Face:
    """`corners` run clockwise round the card in the `picture`.

    Its `shape` is its long side over its short one, if that is better known than they show.
    """

    def __init__(
        self, label: str, picture: Image, corners: Image, shape: float | None = None
    ) -> None:
        sides = _sides(corners)
        long = (shape or min(sides.max() / sides.min(), _MOST_SHAPE)) ** 0.5
        self.label, self._half = label, np.array([1 / long, long]) / 2
        self.taken_from = self.place_of(corners)
        self.picture = warped(picture, *self._window(self.taken_from, _KEPT_PX, 0))
        self._own_place = np.linalg.inv(self._window(np.eye(3), _KEPT_PX, 0)[0])
        self.strokes = self.strokes_at(self.picture, self._own_place)
        self.weights = _near_ink(self.strokes, 3)[..., None]

    @cached_property
    def coarse(self) -> tuple[Image, Image]:
        """Returns a row for each of TURNS: its strokes at unit length, and each pixel's weight."""
        strokes, covers = [], []
        steps = (np.arange(COARSE_SIDE_PX) - COARSE_SIDE_PX // 2) / COARSE_PX
        small = shrunk(self.picture, round(self._half[1] * 8 * COARSE_PX))
        zoom = len(small) / len(self.picture)
        place = np.diag([zoom, zoom, 1]) @ self._own_place
        for turn in range(TURNS):
            back = turned(turn).T
            on_card = np.dstack(np.meshgrid(steps, steps)) @ back[:2, :2].T
            cover = (np.abs(on_card) < _INSET * self._half).all(axis=2)
            grid = scaled(1 / COARSE_PX, (steps[0], steps[0]))
            seen = coarse_strokes(small, place @ back @ grid, (COARSE_SIDE_PX,) * 2)
            seen *= cover[..., None]
            weights = cover * _near_ink(seen, 1)
            size = np.sqrt(np.sum(weights[..., None] * seen**2)) + 1e-6
            strokes.append((weights[..., None] * seen).ravel() / size)
            covers.append(weights.ravel())
        return np.array(strokes), np.array(covers, np.float32)

    @cached_property
    def hues(self) -> Image:
        return self.hues_at(self.picture, self._own_place)

    def place_of(self, corners: Image) -> Image:
        """Returns its place if it has these corners. It may as well lie the other way up."""
        first, second = _sides(corners)
        own = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * self._half
        upright = np.roll(corners, int(first > second), axis=0)
        return cv2.getPerspectiveTransform(own.astype(np.float32), upright.astype(np.float32))

    def roughly_at(self, picture: Image, place: Image) -> float:
        """Returns its likeness there, if the place may be a little off."""
        seen = self.strokes_at(picture, place, _REACHES_PX[0])
        return float(cv2.matchTemplate(seen, self.strokes, cv2.TM_CCORR_NORMED).max())

    def strokes_at(self, picture: Image, place: Image, margin_px: int = 0) -> Image:
        return strokes_of(warped(picture, *self._window(place, _FINE_PX, margin_px, _INSET)))

    def outline_at(self, picture: Image, place: Image) -> float:
        """Returns how much of the card's outline shows there, from 0 to 1."""
        strokes = strokes_of(warped(picture, *self._window(place, _FINE_PX, _RIM_PX)))[..., 0]
        rim = 2 * _RIM_PX
        sides = [strokes[rim:-rim, :rim], strokes[rim:-rim, -rim:]]
        sides += [-strokes[:rim, rim:-rim].T, -strokes[-rim:, rim:-rim].T]
        return float(np.concatenate([side.max(axis=1) > 0.2 for side in sides]).mean())

    def hues_at(self, picture: Image, place: Image) -> Image:
        """Returns a few cells of colour, without their brightness."""
        cells = warped(picture, *self._window(place, 8, 0, _INSET)) + 10.0
        return np.asarray(cells / cells.sum(axis=2, keepdims=True))

    def found_at(self, picture: Image, place: Image) -> Image:
        """Returns its place where another face has been found, whichever way up fits better."""
        places = [self.settle(picture, place @ turned(turn)) for turn in (0, TURNS // 2)]
        return max(places, key=lambda each: agreement(self.strokes_at(picture, each), self.strokes))

    def seen_on(self, other: "Face") -> Image:
        """Returns the other's strokes, laid over these."""
        place = other._own_place @ np.diag([*(other._half / self._half), 1])
        return self.strokes_at(other.picture, self.found_at(other.picture, place))

    def settle(self, picture: Image, place: Image) -> Image:
        """Returns a place nearby that fits better: each block of the face looks for itself."""
        for reach in _REACHES_PX:
            seen = self.strokes_at(picture, place, reach)
            found = [each for block in self._blocks if (each := _look_for(*block, seen, reach))]
            if len(found) < _LEAST_BLOCKS:
                break
            middles, shifts, weights = map(np.array, zip(*found, strict=True))
            to_plane = self._window(np.eye(3), _FINE_PX, 0, _INSET)[0]
            starts = cv2.perspectiveTransform(middles[None], to_plane)[0]
            place = place @ _fit_homography(starts, shifts / _FINE_PX, weights)
        return place

    @cached_property
    def _blocks(self) -> list[tuple[Image, int, int]]:
        """The blocks overlap, and those with next to no strokes are left out."""
        height, width = self.strokes.shape[:2]
        across, down = width * 2 // (_BLOCKS[0] + 2), height * 2 // (_BLOCKS[1] + 2)
        blocks = [
            (np.ascontiguousarray(self.strokes[top : top + down, left : left + across]), left, top)
            for top in np.linspace(0, height - down, _BLOCKS[1]).astype(int).tolist()
            for left in np.linspace(0, width - across, _BLOCKS[0]).astype(int).tolist()
        ]
        return [each for each in blocks if np.mean(each[0] ** 2) > 0.1 * np.mean(self.strokes**2)]

    def _window(
        self, place: Image, unit_px: int, margin_px: int, inset: float = 1.0
    ) -> tuple[Image, tuple[int, int]]:
        size = np.round(2 * inset * self._half * unit_px).astype(int) + 2 * margin_px
        return place @ scaled(1 / unit_px, (1 - size) / 2 / unit_px), (int(size[0]), int(size[1]))


def coarse_strokes(picture: Image, to_picture: Image, size: tuple[int, int]) -> Image:
    """The strokes are found at twice this size, where thin lines still show."""
    fine = warped(picture, to_picture @ scaled(0.5, (-0.25, -0.25)), (2 * size[0], 2 * size[1]))
    return resized(strokes_of(fine, 1.2), size)


def turned(turn: int) -> Image:
    cos, sin = np.cos(2 * np.pi * turn / TURNS), np.sin(2 * np.pi * turn / TURNS)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def scaled(zoom: float, shift: Image | tuple[float, float]) -> Image:
    return np.array([[zoom, 0, shift[0]], [0, zoom, shift[1]], [0, 0, 1]])


def _near_ink(strokes: Image, reach_px: int) -> Image:
    """A thumb or an edge on the blank part of a card says little about which card it is."""
    ink = cv2.blur(np.linalg.norm(strokes, axis=2), (2 * reach_px + 1,) * 2)
    return np.asarray(np.clip(ink / (_INKED_SHARE * ink.max() + 1e-6), _BLANK_WEIGHT, 1))


def _sides(corners: Image) -> Image:
    """Returns the summed length of each pair of opposite sides."""
    lengths = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
    return np.asarray(lengths.reshape(2, 2).sum(axis=0))


def _look_for(
    block: Image, left: int, top: int, seen: Image, reach: int
) -> tuple[Image, Image, Image] | None:
    """Returns the block's middle, how far off it is, and how firmly that holds each way."""
    height, width = block.shape[:2]
    near = seen[top : top + height + 2 * reach, left : left + width + 2 * reach]
    likeness = cv2.matchTemplate(near, block, cv2.TM_CCORR_NORMED)
    best = float(likeness.max())
    if best < _LEAST_BLOCK_LIKENESS:
        return None
    shares = np.exp((likeness.ravel() - best) / 0.04)
    shares /= shares.sum()
    steps = np.arange(-reach, reach + 1.0)
    shifts = np.dstack(np.meshgrid(steps, steps)).reshape(-1, 2)
    shift = shares @ shifts
    spread = (shares * (shifts - shift).T) @ (shifts - shift) + 0.5 * np.eye(2)
    middle = np.array([left + (width - 1) / 2, top + (height - 1) / 2])
    return middle, shift, best**2 * np.linalg.inv(np.linalg.cholesky(spread))


def _fit_homography(starts: Image, shifts: Image, weights: Image) -> Image:
    """Returns the slight change of perspective that makes most of these shifts."""
    effects = weights @ homography_levers(*starts.T).transpose(2, 0, 1)
    wanted = (weights @ shifts[..., None])[..., 0]
    stiffness, trust = _STIFFNESS * np.diag([1, 1, 0.1, 1, 1, 0.1, 2, 2]), np.ones(len(starts))
    for _ in range(3):  # a block under a thumb has found something else
        rows = np.concatenate([*(effects * trust[:, None, None]), stiffness])
        values = np.concatenate([*(wanted * trust[:, None]), np.zeros(8)])
        change = np.linalg.lstsq(rows, values)[0]
        trust = 1 / np.sqrt(1 + np.sum((_FINE_PX * (effects @ change - wanted)) ** 2, axis=1))
    return np.asarray(np.eye(3) + np.append(change, 0).reshape(3, 3))
