"""This module tells a slow motion from calm play, by how soon whatever moves changes its course.

Speed would not tell, since it depends on the lens and on the players' mood. But even a calm hand
starts, turns or stops within half a second, and in a slow motion it glides on for seconds.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import islice
from statistics import fmean, stdev

import cv2
import numpy as np

from vision.frame import Frame, Image, shrunk

SIDE_PX = 192

_STEP_S, _LONGEST_STEP_S = 0.19, 0.7
_CHANGED_LEVELS = 12
_NEW_PICTURE_SHARE, _MOVING_SHARE, _MOVING_PX = 0.001, 0.002, 0.7
_SMALLEST_SIDE_PX = 32  # OpenCV follows nothing in a smaller picture
# In radians a second. Simulated play turns by about 6, and by under 3 when four times slower.
_SLOW_TURNING, _BRISK_TURNING, _LEAST_TURNING = 3.6, 5.2, 0.5
# A camera seldom films so few frames, so a film of that rate gets less benefit of the doubt.
_FEW_FRAMES_S, _SLOW_TURNING_IN_FEW_FRAMES = 1 / 8.5, 4.8
_FEWEST_STEPS, _BRISK_STEPS, _MOST_STEPS = 15, 20, 120
_STANDARD_ERRORS = 1.3


def moves_slowly(frames: Iterable[Frame], frame_s: float) -> bool:
    """The frames are usually `frame_s` apart. It takes no more of them than it needs.

    A film in which little moves is not slow.
    """
    logs: list[float] = []
    for turning in islice(_turnings(frames, max(_LONGEST_STEP_S, 5 * frame_s)), _MOST_STEPS):
        logs.append(math.log(max(turning, _LEAST_TURNING)))
        if len(logs) >= _BRISK_STEPS and fmean(logs) > math.log(_BRISK_TURNING):
            return False
    if len(logs) < _FEWEST_STEPS:
        return False
    at_most = math.exp(fmean(logs) + _STANDARD_ERRORS * stdev(logs) / math.sqrt(len(logs)))
    return at_most < (_SLOW_TURNING_IN_FEW_FRAMES if frame_s > _FEW_FRAMES_S else _SLOW_TURNING)


def _turnings(frames: Iterable[Frame], longest_step_s: float) -> Iterator[float]:
    """Yield the angle a second between the flow to and from each step in which something moves."""
    flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_FAST)
    flow.setFinestScale(1)
    steps: list[Frame] = []
    for step in _steps(frames):
        steps = [*(each for each in steps[-2:] if each.image.shape == step.image.shape), step]
        is_a_run = len(steps) == 3 and max(np.diff([each.t for each in steps])) <= longest_step_s
        if is_a_run and (turning := _turning(flow, *steps)) is not None:
            yield turning


def _steps(frames: Iterable[Frame]) -> Iterator[Frame]:
    """A picture that is only shown again counts once, as a slow motion may be made that way."""
    shown, stepped_at = None, -math.inf
    for frame in frames:
        grey = cv2.cvtColor(shrunk(frame.image, SIDE_PX), cv2.COLOR_BGR2GRAY)
        is_alike = shown is not None and shown.shape == grey.shape
        if min(grey.shape) < _SMALLEST_SIDE_PX:
            return
        if shown is None or not is_alike or _changed(shown, grey).mean() >= _NEW_PICTURE_SHARE:
            shown = grey
            if frame.t - stepped_at >= _STEP_S:
                stepped_at = frame.t
                yield Frame(frame.t, grey)


def _turning(flow: cv2.DISOpticalFlow, before: Frame, now: Frame, after: Frame) -> float | None:
    is_changed = _changed(before.image, now.image) | _changed(after.image, now.image)
    if is_changed.mean() < 2 * _MOVING_SHARE:
        return None
    came, goes = (_own_moves(flow, now, other)[is_changed] for other in (before, after))
    reach = np.maximum(np.linalg.norm(came, axis=1), np.linalg.norm(goes, axis=1))
    if (reach > _MOVING_PX).sum() < _MOVING_SHARE * is_changed.size:
        return None
    likeness = -(came * goes).sum() / (np.linalg.norm(came) * np.linalg.norm(goes) + 1e-9)
    return math.acos(np.clip(likeness, -1, 1)) / ((after.t - before.t) / 2)


def _own_moves(flow: cv2.DISOpticalFlow, one: Frame, other: Frame) -> Image:
    """The camera's own pan is taken out, since that is smooth at any pace."""
    moves = flow.calc(one.image, other.image, np.empty(0))
    return np.asarray(moves - np.median(moves[::4, ::4], axis=(0, 1)))


def _changed(one: Image, other: Image) -> Image:
    return np.asarray(cv2.absdiff(one, other) > _CHANGED_LEVELS)
