"""One hand of the speaker from pose to pose: does it keep going to and fro while raised?"""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vision.frame import Box, Image
from vision.players.pose import EARS, ELBOWS, INDEX_FINGERS, NOSE, WRISTS, Pose, Stance

# Places are in metres from the neck: to the picture's right, and down.
RAISED_BELOW_M = 0.22
_LEAST_VISIBLE, _LEAST_HEAT = 0.5, 0.1
_AT_HEAD_M = 0.17
_HAND_REACH_M, _HAND_MOVING_M2 = 0.1, 0.0048
# The pose model takes a neighbour's arm for the speaker's, when it passes before their shoulder.
# Such an arm goes on moving beyond the hand and elbow, where the speaker's own has ended.
_BEYOND_M, _BEYOND_HEIGHTS_M, _BEYOND_MOVING_M2 = (0.15, 0.45), (-0.25, 0.4), 0.003
_STROKE_M, _MOST_STROKE_S, _TURN_COSINE = 0.08, 0.7, -0.2
# Putting a card down and raising the next takes as many strokes, but turns only once.
_WINDOW_S, _LEAST_STROKES, _LEAST_TURNS, _LEAST_PATH_M = 2.2, 5, 2, 0.6


@dataclass(frozen=True)
class Stir:
    """Which pixels have changed, in a picture that is shrunk by `zoom`, round someone."""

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

    def follow(self, t: float, pose: Pose, stir: Stir) -> tuple[float, float] | None:
        """From when to when it has lately been miming, if it has."""
        if now := self._sighting(t, pose, stir):
            was, self._last = self._last, now
            if was and (stroke := _stroke(was, now)):
                self._strokes.append(stroke)
        strokes = self._strokes
        while strokes and strokes[0].began < t - _WINDOW_S:
            strokes.popleft()
        if len(strokes) < _LEAST_STROKES or sum(each.metres for each in strokes) < _LEAST_PATH_M:
            return None
        turns, way = 0, strokes[0].way
        for stroke in strokes:
            if stroke.way @ way < _TURN_COSINE:
                turns, way = turns + 1, stroke.way
        return (strokes[0].began, strokes[-1].ended) if turns >= _LEAST_TURNS else None

    def _sighting(self, t: float, pose: Pose, stir: Stir) -> _HandPlace | None:
        """A hand that is down need not be seen: a laptop's camera seldom shows the table."""
        wrist, elbow = WRISTS[self._side], ELBOWS[self._side]
        places = (pose.points - stir.stance.neck) / stir.stance.px_per_m
        x, y = place = places[[wrist, INDEX_FINGERS[self._side]]].mean(axis=0)
        is_guessed = pose.visible[wrist] < _LEAST_VISIBLE
        if y < RAISED_BELOW_M and (is_guessed or pose.heat[[wrist, elbow]].min() < _LEAST_HEAT):
            return None
        outward, reach = 1 - 2 * self._side, _HAND_REACH_M
        end = max(outward * x, outward * places[elbow, 0])
        left, right = sorted(outward * (end + metres) for metres in _BEYOND_M)
        top, bottom = _BEYOND_HEIGHTS_M
        return _HandPlace(
            t,
            place,
            bool(np.linalg.norm(place - places[[NOSE, *EARS]].mean(axis=0)) < _AT_HEAD_M),
            stir.area_m2((x - reach, y - reach, x + reach, y + reach)) > _HAND_MOVING_M2,
            stir.area_m2((left, top, right, bottom)) >= _BEYOND_MOVING_M2,
        )


def _stroke(was: _HandPlace, now: _HandPlace) -> _Stroke | None:
    step = now.place - was.place
    metres = float(np.linalg.norm(step))
    counts = (
        now.t - was.t <= _MOST_STROKE_S
        and metres >= _STROKE_M
        and min(was.place[1], now.place[1]) < RAISED_BELOW_M
        and (was.is_moving or now.is_moving)
        and not (was.is_at_head and now.is_at_head)
        and not (was.may_be_anothers and now.may_be_anothers)
    )
    return _Stroke(was.t, now.t, metres, step / metres) if counts else None
