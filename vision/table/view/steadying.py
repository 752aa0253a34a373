"""This module holds the picture where it was, when the camera is bumped or is held in a hand."""

import math

import cv2
import numpy as np

from vision.frame import Frame, Point
from vision.table.view.table_tracker import TableTracker, sketch_of, sketch_zoom

_AT_REST_EVERY_S, _ON_THE_MOVE_EVERY_S = 0.4, 0.024
_FOLLOWED_FOR_S = 2.0  # after the latest movement
_WATCHFUL_S = 0.5  # so that a hand-held film is followed from its start
# The rest are shares of the picture's shorter side.
_LEAST_WARP = 0.001
_LEAST_SHIFT = 0.028  # the networks do not mind less, if it lasts
_GLIDE_A_SECOND = 0.033  # in one jump, every resting hand would seem to land
_MARKS = np.array([[-0.3, -0.2], [0.3, -0.2], [0, 0.3]])  # from the middle, where the pile is


class Steadier:
    """It looks now and then at a camera that rests, and at every frame of one that moves.

    A bare table shows no movement, and its picture is left alone.
    """

    def __init__(self, first: Frame) -> None:
        size = np.array(first.image.shape[1::-1])
        self._side, self._zoom = float(size.min()), sketch_zoom(first.image)
        self._tracker = TableTracker(sketch_of(first))
        self._home = size / 2 + self._side * _MARKS
        self._marks = self._home  # where they now are in the frame
        self._behind = np.zeros_like(self._home)  # a movement that was noticed late
        self._is_catching_up = False
        self._started = self._t = self._looked_at = first.t
        self._moved_at = -math.inf

    @property
    def drift(self) -> Point:
        """Returns how far the table still lies from its first place, in the steadied picture."""
        x, y = self._behind.mean(axis=0).tolist()
        return x, y

    def steady(self, frame: Frame) -> Frame:
        is_moving = frame.t - self._moved_at < _FOLLOWED_FOR_S
        is_watchful = is_moving or frame.t - self._started < _WATCHFUL_S
        if frame.t - self._looked_at >= (_ON_THE_MOVE_EVERY_S if is_watchful else _AT_REST_EVERY_S):
            self._look(frame, is_moving, is_watchful)
        self._catch_up(frame.t)
        shown = self._marks - self._behind
        if np.abs(shown - self._home).max() < _LEAST_WARP * self._side:
            return frame
        back = cv2.getAffineTransform(shown.astype(np.float32), self._home.astype(np.float32))
        size = frame.image.shape[1::-1]
        image = cv2.warpAffine(frame.image, back, size, borderMode=cv2.BORDER_REPLICATE)
        return Frame(frame.t, image, frame.camera)

    def _look(self, frame: Frame, is_moving: bool, is_watchful: bool) -> None:
        if self._tracker.follow(sketch_of(frame), frame.t - self._looked_at, is_moving):
            self._moved_at = frame.t
        pose = self._tracker.pose
        marks = cv2.perspectiveTransform(self._home[None] * self._zoom, pose)[0] / self._zoom
        if not is_watchful:
            self._behind = self._behind + marks - self._marks
        else:  # A camera that springs back from a jolt takes back what was not made up for.
            least, most = np.minimum(self._behind, 0), np.maximum(self._behind, 0)
            self._behind = np.clip(self._behind + marks - self._marks, least, most)
        self._marks, self._looked_at = marks, frame.t

    def _catch_up(self, t: float) -> None:
        glide, self._t = _GLIDE_A_SECOND * self._side * (t - self._t), t
        self._is_catching_up |= np.abs(self._behind).max() >= _LEAST_SHIFT * self._side
        if self._is_catching_up:
            self._behind = self._behind - np.clip(self._behind, -glide, glide)
            self._is_catching_up = bool(self._behind.any())
