"""Puts the picture back where it was after the camera has been bumped."""

import cv2
import numpy as np

from vision.frame import Frame, Image

_EVERY_S = 0.4
_SIDE_PX = 180
_CELLS = 4  # each way. Corners are sought in every cell, or a patterned sleeve would own them all
_CORNERS_A_CELL, _CORNER_QUALITY, _CORNERS_APART_PX = 5, 0.05, 6
_AGREE_PX = 0.7
_BETTER_SHARE = 0.95
_LEAST_SHIFT_PX = 5.0  # about 3% of the picture, which the networks do not mind
_GLIDE_PX = 0.2  # a frame. In one jump, every resting hand would seem to land
_LEAST_CELLS = 9  # that must move alike: no arm fills so many


class Steadier:
    """Follows a shift of the whole picture, but no turn or zoom. A bare table shows none."""

    def __init__(self, first: Frame) -> None:
        self._zoom = _SIDE_PX / min(first.image.shape[:2])
        self._t, self._before = first.t, self._small(first.image)
        self._moved, self._undone = np.zeros(2), np.zeros(2)

    def steady(self, frame: Frame) -> Image:
        if frame.t - self._t >= _EVERY_S:
            now = self._small(frame.image)
            self._moved += _shift(self._before, now) / self._zoom
            self._t, self._before = frame.t, now
        if np.abs(self._moved).max() * self._zoom >= _LEAST_SHIFT_PX or self._undone.any():
            glide = _GLIDE_PX / self._zoom
            self._undone += np.clip(self._moved - self._undone, -glide, glide)
        if not self._undone.round().any():
            return frame.image
        back, size = np.column_stack([np.eye(2), -self._undone.round()]), frame.image.shape[1::-1]
        return cv2.warpAffine(frame.image, back, size, flags=cv2.INTER_NEAREST)

    def _small(self, image: Image) -> Image:
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        return cv2.resize(grey, None, fx=self._zoom, fy=self._zoom, interpolation=cv2.INTER_AREA)


def _shift(before: Image, now: Image) -> Image:
    """What most of the picture has moved by, or nothing if that is unclear or slight."""
    height, width = (side // _CELLS for side in before.shape)
    corners, cells = [], []
    for cell, (row, column) in enumerate(np.ndindex(_CELLS, _CELLS)):
        part = before[row * height :, column * width :][:height, :width]
        found = cv2.goodFeaturesToTrack(part, _CORNERS_A_CELL, _CORNER_QUALITY, _CORNERS_APART_PX)
        for corner in () if found is None else found.reshape(-1, 2):
            corners.append(np.add(corner, (column * width, row * height)))
            cells.append(cell)
    if not corners:
        return np.zeros(2)
    starts = np.array(corners, np.float32)
    ends, is_tracked, _ = cv2.calcOpticalFlowPyrLK(before, now, starts, starts.copy())
    moves = (ends - starts).reshape(-1, 2)
    agree = (np.linalg.norm(moves[:, None] - moves, axis=2) < _AGREE_PX) & (is_tracked.ravel() > 0)
    most = agree[agree.sum(axis=1).argmax()]
    if len(np.unique(np.array(cells)[most])) < _LEAST_CELLS:
        return np.zeros(2)
    shift = np.median(moves[most], axis=0)
    is_real = np.linalg.norm(shift) > _AGREE_PX and explains(shift, before, now)
    return np.asarray(shift * is_real)


def explains(shift: Image, before: Image, now: Image) -> bool:
    """Better than no shift at all. On a checked cloth, every corner can slip by the same checks."""
    warp, size = np.column_stack([np.eye(2), shift]), before.shape[::-1]
    moved = cv2.warpAffine(before, warp, size, dst=before.copy(), borderMode=cv2.BORDER_TRANSPARENT)
    return cv2.norm(moved, now, cv2.NORM_L1) < _BETTER_SHARE * cv2.norm(before, now, cv2.NORM_L1)
