"""This module finds how the table lies in a frame, by its grain and all else that stays put."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.frame import Frame, Image, resized, sampled
from vision.numerics import homography_levers

_SIDE_PX, _LONGEST_PX, _PATCH_PX = 180, 480, 15
_HALVED_UNDER_ZOOM = 0.3
_SHADE_PX, _CONTRAST_PX, _NOISE_LEVELS = 7, 11, 0.6
_CELLS, _LEAST_CELLS = 4, 9  # each way, and how many must move alike: no arm fills so many
_ALIKE, _CLEARLY = 0.4, 0.08  # a patch's correlation, and a change in it
_BLANK_STRENGTH = 0.05  # of a sketch's contrast, squared: a fainter patch is like nothing
_MOVED_FOR_EACH_STAYED, _LOST_SHARE = 4, 0.7
_ROUNDS, _SETTLED_PX = 4, 0.05
# What holds back each part of a move where little pattern shows it: stretch, shift and tilt.
_DAMPING = np.diag([0.01, 0.01, 0.002, 0.01, 0.01, 0.002, 0.05, 0.05])
_YOUNGEST_S, _MEMORY_S = 0.3, 10.0


class Sketch(NamedTuple):
    """A sketch is small and grey. Its `grain` has no shading, and shows faint marks strongly."""

    plain: Image
    grain: Image


class _Fit(NamedTuple):
    """`seen` is the grain when put back from `pose`. `likeness` compares it with the table's."""

    pose: Image
    seen: Image
    likeness: Image

    @property
    def total(self) -> float:
        return float(self.likeness.sum())

    def beats(self, other: "_Fit") -> Image:
        return self.likeness > np.maximum(other.likeness + _CLEARLY, _ALIKE)


class TableTracker:
    """It keeps a picture of the table, from which all that moves fades away.

    Each sketch is set against that, and not against the one before, so errors do not add up.
    `pose` is the homography from the first sketch to the latest.
    """

    def __init__(self, first: Sketch) -> None:
        self.pose: Image = np.eye(3)
        self._table, self._age_s, self._latest_total = first.grain, _YOUNGEST_S, 0.0
        self._plain_table = first.plain
        width, height = self._size = first.grain.shape[::-1]
        self._grid = (max(width // _PATCH_PX, _CELLS), max(height // _PATCH_PX, _CELLS))
        half = max(width, height) / 2
        self._to_px = np.array([[half, 0, width / 2], [0, half, height / 2], [0, 0, 1]])
        rows, columns = np.indices(self._grid[::-1]).reshape(2, -1) + 0.5
        across, down = columns / self._grid[0], rows / self._grid[1]
        self._cells = (_CELLS * down).astype(int) * _CELLS + (_CELLS * across).astype(int)
        x, y = (across - 0.5) * width / half, (down - 0.5) * height / half
        self._likeness = np.ones_like(x)
        self._levers = homography_levers(x, y)

    def follow(self, sketch: Sketch, elapsed_s: float, was_moving: bool) -> bool:
        """Bring `pose` up to date, unless that is unclear. Returns whether it has plainly moved."""
        unmoved = self._fit_at(sketch, self.pose)
        # Most looks end here: a table that has moved has lost its likeness all over.
        if not was_moving and not self._is_spread(unmoved.likeness < self._likeness - _CLEARLY):
            return self._settle_on(sketch, unmoved, elapsed_s, is_plain=False)
        fit = self._refined(sketch, unmoved)
        # Seldom needed from frame to frame, and on a checked cloth it can slip by whole checks.
        if not was_moving or fit.total < _LOST_SHARE * self._latest_total:
            (x, y), _ = cv2.phaseCorrelate(self._table, unmoved.seen)
            if np.hypot(x, y) > 1:
                shifted = self._fit_at(sketch, self.pose @ [[1, 0, x], [0, 1, y], [0, 0, 1]])
                leap = self._refined(sketch, shifted)
                is_better = leap.total > fit.total
                # In dim light the grain is mostly noise, so the cards and hands must leap too.
                if is_better and all(self._misfits(sketch, leap) < self._misfits(sketch, fit)):
                    fit = leap
        moved, stayed = fit.beats(unmoved), unmoved.beats(fit)
        is_plain = self._is_spread(moved) and moved.sum() >= _MOVED_FOR_EACH_STAYED * stayed.sum()
        # A camera at rest needs more proof: on a bare table, it is the hands that are followed.
        if not (is_plain or (was_moving and self._is_spread(fit.likeness > _ALIKE))):
            fit = unmoved
        return self._settle_on(sketch, fit, elapsed_s, bool(is_plain))

    def _settle_on(self, sketch: Sketch, fit: _Fit, elapsed_s: float, is_plain: bool) -> bool:
        self._likeness = fit.likeness
        self.pose, self._latest_total = fit.pose / fit.pose[2, 2], fit.total
        self._age_s = min(self._age_s + elapsed_s, _MEMORY_S)
        share = min(elapsed_s / self._age_s, 1)
        self._table = cv2.addWeighted(self._table, 1 - share, fit.seen, share, 0)
        plain = sampled(sketch.plain, fit.pose, self._size)
        self._plain_table = cv2.addWeighted(self._plain_table, 1 - share, plain, share, 0)
        return is_plain

    def _misfits(self, sketch: Sketch, fit: _Fit) -> Image:
        """Returns the misfit in shapes, which a shadow can sway, and in edges, which noise can."""
        change = sampled(sketch.plain, fit.pose, self._size) - self._plain_table
        return np.array([change.std(), _unshaded(change).std()])

    def _is_spread(self, patches: Image) -> bool:
        return len(set(self._cells[patches])) >= _LEAST_CELLS

    def _fit_at(self, sketch: Sketch, pose: Image) -> _Fit:
        seen = sampled(sketch.grain, pose, self._size, cv2.BORDER_CONSTANT)
        strength = np.sqrt(self._pooled(seen * seen) * self._pooled(self._table * self._table))
        likeness = np.maximum(self._pooled(seen * self._table), 0) / (strength + _BLANK_STRENGTH)
        return _Fit(pose, seen, likeness)

    def _refined(self, sketch: Sketch, fit: _Fit) -> _Fit:
        """Improve the fit by least squares, in which wood grain counts only across its lines."""
        slopes = [cv2.Sobel(self._table, cv2.CV_32F, dx, 1 - dx, scale=1 / 8) for dx in (1, 0)]
        grain = np.array([[self._pooled(one * other) for other in slopes] for one in slopes])
        for _ in range(_ROUNDS):
            change, levers = self._table - fit.seen, self._levers * fit.likeness**3
            pull = np.array([self._pooled(slope * change) for slope in slopes])
            normal = np.einsum("aip,abp,bjp->ij", levers, grain, self._levers) + _DAMPING
            parts_px = np.linalg.solve(normal, np.einsum("aip,ap->i", levers, pull))
            if np.abs(parts_px).max() < _SETTLED_PX:
                break
            step = np.eye(3) + np.append(parts_px, 0).reshape(3, 3) / self._to_px[0, 0]
            fit = self._fit_at(sketch, fit.pose @ self._to_px @ step @ np.linalg.inv(self._to_px))
        return fit

    def _pooled(self, field: Image) -> Image:
        return resized(field, self._grid).ravel()


def _unshaded(picture: Image) -> Image:
    return np.asarray(picture - cv2.blur(picture, (_SHADE_PX, _SHADE_PX)))


def sketch_zoom(image: Image) -> float:
    return float(min(_SIDE_PX / min(image.shape[:2]), _LONGEST_PX / max(image.shape[:2])))


def sketch_of(frame: Frame) -> Sketch:
    zoom = sketch_zoom(frame.image)
    size = [max(round(side * zoom), _PATCH_PX) for side in frame.image.shape[1::-1]]
    is_large = zoom < _HALVED_UNDER_ZOOM and min(frame.image.shape[:2]) > 1
    grey = cv2.cvtColor(frame.halved if is_large else frame.image, cv2.COLOR_BGR2GRAY)
    coarse = resized(grey, size).astype(np.float32)
    small = cv2.GaussianBlur(coarse, (3, 3), 0)
    detail = _unshaded(small)
    contrast = cv2.blur(np.abs(detail), (_CONTRAST_PX, _CONTRAST_PX))
    return Sketch(small, detail / (contrast + _NOISE_LEVELS))
