"""Pixel arithmetic says where something like print has come into view, and is held still."""

import cv2
import numpy as np

from vision.cards.word_cards import thresholds as tuned
from vision.frame import Image, resized

Window = tuple[int, int, int, int]  # left, top, right and bottom, in pixels

_WIDTH_PX, _CELL_PX = 640, 16
# Print is thin marks, darker or lighter than what lies on both sides, with edges both ways.
_STROKE = np.ones((7, 7), np.uint8)
_HATS = (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT)
_SPARE_CELLS = 3


class NewPrint:
    def __init__(self) -> None:
        self._before: Image | None = None
        self._settled: Image | None = None

    def held_still(self, grey: Image, known: Window | None) -> Window | None:
        """Returns where new print is, outside `known`. Call this about ten times a second."""
        small = _small(grey)
        quarter = cv2.resize(small, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
        soft = quarter.astype(np.float32)
        before, self._before = self._before, soft
        if before is None or before.shape != soft.shape:
            self._settled = None
            return None
        cells = (small.shape[1] // _CELL_PX, len(small) // _CELL_PX)
        is_new = np.ones(cells[::-1], bool)
        if self._settled is not None:
            change = soft - self._settled
            change -= np.median(np.nan_to_num(change[::4, ::4]))  # the exposure may have changed
            is_new = resized(np.nan_to_num(np.abs(change), nan=255), cells) > tuned.CHANGE_LEVELS
        if known:
            is_new[_within(known, grey, is_new)] = False
        if is_new.sum() < tuned.LEAST_CELLS:
            return None
        is_print = _print_cells(small, cells)
        coarse = cv2.resize(small, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        marked = is_new & (is_print | _print_cells(coarse, cells))
        joined = cv2.dilate(marked.astype(np.uint8), np.ones((3, 3), np.uint8))
        count, labels = cv2.connectedComponents(joined)
        motion = resized(np.abs(soft - before), cells)
        contrast = resized(np.abs(soft - cv2.blur(soft, (7, 7))), cells)
        held = np.zeros_like(marked)
        for patch in (marked & (labels == label) for label in range(1, count)):
            is_still = np.median(motion[patch]) < tuned.MOVING_SHARE * np.median(contrast[patch])
            if is_still and patch.sum() >= tuned.LEAST_CELLS:
                held |= patch
        if not held.any():
            return None
        x, y, width, height = cv2.boundingRect(held.astype(np.uint8))
        corners = np.add([(x, y), (x + width, y + height)], [[-_SPARE_CELLS], [_SPARE_CELLS]])
        in_pixels = corners.clip(0, cells) / cells * grey.shape[::-1]
        left, top, right, bottom = in_pixels.astype(int).ravel().tolist()
        return left, top, right, bottom

    def settle(self) -> None:
        """Nothing in the latest picture is new any more."""
        self._settled = None if self._before is None else self._before.copy()

    def forget(self, window: Window, grey: Image) -> None:
        """Whatever is there is new, however like the last card it looks."""
        if self._settled is not None:
            self._settled[_within(window, grey, self._settled)] = np.nan


def _within(window: Window, grey: Image, grid: Image) -> tuple[slice, slice]:
    zoom = np.divide(grid.shape, grey.shape)[::-1]
    left, top, right, bottom = np.multiply(window, np.tile(zoom, 2)).round().astype(int)
    return slice(top, bottom), slice(left, right)


def _small(grey: Image) -> Image:
    zoom = _WIDTH_PX / max(grey.shape)
    size = [max(1, round(side * zoom / _CELL_PX)) * _CELL_PX for side in grey.shape[::-1]]
    return cv2.resize(grey, size, interpolation=cv2.INTER_AREA if zoom < 0.45 else cv2.INTER_LINEAR)


def _print_cells(grey: Image, cells: tuple[int, int]) -> Image:
    dark, light = (cv2.morphologyEx(grey, way, _STROKE) for way in _HATS)
    ink = cv2.compare(cv2.max(dark, light), np.array([tuned.INK_LEVELS], float), cv2.CMP_GT)
    across, down = (resized(cv2.convertScaleAbs(e), cells) for e in cv2.spatialGradient(grey))
    has_edges = np.minimum(across, down) > 8 * tuned.LEAST_SLOPE_LEVELS  # Sobel's gain is 8
    return np.asarray(has_edges & (resized(ink, cells) > 255 * tuned.INK_SHARE))
