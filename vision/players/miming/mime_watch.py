"""This module notices a speaker who mimes: raised hands that keep moving, and far."""

import math

import cv2
import numpy as np

from vision.frame import Frame, Image, Point, resized
from vision.players.miming import thresholds as tuned
from vision.players.miming.hand_strokes import HandStrokes, Movement
from vision.players.miming.speaker import SpeakerTracker
from vision.players.pose import PoseFinder

_WIDTH_PX = 160


class MimeWatch:
    """`seat` is the speaker's chest in fractions of the picture; None takes the most prominent.

    `poses` counts the runs of the pose model.
    """

    def __init__(self, seat: Point | None) -> None:
        if seat is not None and not all(0 <= each <= 1 for each in seat):
            raise ValueError(f"The seat {seat} is outside the picture. Give fractions from 0 to 1.")
        self._speaker = SpeakerTracker(seat, PoseFinder())
        self.poses = self._searches = 0
        self._before: Image | None = None
        self._glanced_t = self._next_pose_t = self._mimed_t = -math.inf
        self._hands = (HandStrokes(0), HandStrokes(1))

    def see(self, frame: Frame) -> float | None:
        """Returns when a mime began, once for each."""
        if frame.t - self._glanced_t < 0.9 * tuned.GLANCE_S:
            return None
        self._glanced_t = frame.t
        moving = self._moving(frame.image)
        zoom = moving.shape[1] / frame.image.shape[1]
        if frame.t < self._next_pose_t or not self._is_worth_a_look(moving, zoom):
            return None
        pose = self._speaker.look(frame.image)
        self.poses += 1
        self._searches = 0 if self._speaker.stance else self._searches + 1
        wait_s = tuned.POSE_S if self._searches < tuned.EAGER_SEARCHES else tuned.SEARCH_S
        self._next_pose_t = max(self._next_pose_t, frame.t - tuned.GLANCE_S) + wait_s
        if pose is None or (stance := self._speaker.stance) is None:
            return None
        movement = Movement(moving, zoom, stance)
        spans = [span for hand in self._hands if (span := hand.follow(frame.t, pose, movement))]
        if not spans:
            return None
        began, was_mimed_t = min(began for began, _ in spans), self._mimed_t
        self._mimed_t = max(was_mimed_t, *(ended for _, ended in spans))
        return began if began > was_mimed_t and frame.t - was_mimed_t > tuned.OVER_S else None

    def _moving(self, image: Image) -> Image:
        """Returns which pixels of a small picture have changed since the last glance."""
        height = max(1, round(_WIDTH_PX * len(image) / image.shape[1]))
        double = cv2.cvtColor(cv2.resize(image, (2 * _WIDTH_PX, 2 * height)), cv2.COLOR_BGR2GRAY)
        now = resized(double, (_WIDTH_PX, height)).astype(np.int16)
        before, self._before = self._before, now
        change = now - (before if before is not None and before.shape == now.shape else now)
        return np.asarray(np.abs(change - np.median(change[::4, ::4])) > tuned.MOVED_LEVELS)

    def _is_worth_a_look(self, moving: Image, zoom: float) -> bool:
        stance = self._speaker.stance
        if stance is None:
            return self.poses < tuned.EAGER_SEARCHES or bool(moving.mean() > tuned.STIRRING_SHARE)
        within_reach = (-tuned.REACH_M, -tuned.REACH_M, tuned.REACH_M, tuned.RAISED_BELOW_M)
        return Movement(moving, zoom, stance).area_m2(within_reach) > tuned.STIRRING_M2
