"""This module sees whether one hand of the speaker keeps going to and fro while raised."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vision.frame import Box, Image
from vision.players.miming import thresholds as tuned
from vision.players.pose import EARS, ELBOWS, INDEX_FINGERS, NOSE, WRISTS, Pose, Stance


@dataclass(frozen=True)
class Movement:
    """`moving` marks the changed pixels round someone, in a picture that is shrunk by `zoom`."""

    moving: Image
    zoom: float
    stance: Stance

    def area_m2(self, box_m: Box) -> float:
        px_per_m = self.stance.px_per_m * self.zoom
        box = np.multiply(box_m, px_per_m) + np.tile(self.stance.neck, 2) * self.zoom
        left, top, right, bottom = box.round().clip(0).astype(int)
        return float(self.moving[top:bottom, left:right].sum() / px_per_m**2)


class _HandPlace(NamedTuple):
    t: float
    place: Image
    is_at_head: bool
    is_moving: bool
    may_be_anothers: bool


class _Stroke(NamedTuple):
    began: float
    ended: float
    metres: float
    way: Image


class HandStrokes:
    """`side` is 0 for the left hand and 1 for the right."""

    def __init__(self, side: int) -> None:
        self._side = side
        self._last: _HandPlace | None = None
        self._strokes = deque[_Stroke]()

    def follow(self, t: float, pose: Pose, movement: Movement) -> tuple[float, float] | None:
        """Returns from when to when it has lately been miming, if it has."""
        if now := self._sighting(t, pose, movement):
            was, self._last = self._last, now
            if was and (stroke := _stroke(was, now)):
                self._strokes.append(stroke)
        strokes = self._strokes
        while strokes and strokes[0].began < t - tuned.WINDOW_S:
            strokes.popleft()
        path_m = sum(each.metres for each in strokes)
        if len(strokes) < tuned.LEAST_STROKES or path_m < tuned.LEAST_PATH_M:
            return None
        turns, way = 0, strokes[0].way
        for stroke in strokes:
            if stroke.way @ way < tuned.TURN_COSINE:
                turns, way = turns + 1, stroke.way
        return (strokes[0].began, strokes[-1].ended) if turns >= tuned.LEAST_TURNS else None

    def _sighting(self, t: float, pose: Pose, movement: Movement) -> _HandPlace | None:
        """A hand that is down need not be seen: a laptop's camera seldom shows the table."""
        wrist, elbow = WRISTS[self._side], ELBOWS[self._side]
        places = (pose.points - movement.stance.neck) / movement.stance.px_per_m
        x, y = place = places[[wrist, INDEX_FINGERS[self._side]]].mean(axis=0)
        is_faint = pose.heat[[wrist, elbow]].min() < tuned.LEAST_HEAT
        if y < tuned.RAISED_BELOW_M and (is_faint or pose.visible[wrist] < tuned.LEAST_VISIBLE):
            return None
        outward, reach = 1 - 2 * self._side, tuned.HAND_REACH_M
        end = max(outward * x, outward * places[elbow, 0])
        left, right = sorted(outward * (end + metres) for metres in tuned.BEYOND_M)
        top, bottom = tuned.BEYOND_HEIGHTS_M
        return _HandPlace(
            t,
            place,
            bool(np.linalg.norm(place - places[[NOSE, *EARS]].mean(axis=0)) < tuned.AT_HEAD_M),
            movement.area_m2((x - reach, y - reach, x + reach, y + reach)) > tuned.HAND_MOVING_M2,
            movement.area_m2((left, top, right, bottom)) >= tuned.BEYOND_MOVING_M2,
        )


def _stroke(was: _HandPlace, now: _HandPlace) -> _Stroke | None:
    step = now.place - was.place
    metres = float(np.linalg.norm(step))
    counts = (
        now.t - was.t <= tuned.MOST_STROKE_S
        and metres >= tuned.STROKE_M
        and min(was.place[1], now.place[1]) < tuned.RAISED_BELOW_M
        and (was.is_moving or now.is_moving)
        and not (was.is_at_head and now.is_at_head)
        and not (was.may_be_anothers and now.may_be_anothers)
    )
    return _Stroke(was.t, now.t, metres, step / metres) if counts else None
