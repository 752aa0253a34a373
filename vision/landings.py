"""Finds each arm that comes to rest on the pile, and times it more finely than a frame.

Hands blur and hide each other, but forearms lie apart. An arm has landed where a ray from the
pile runs along something that is still now and was not there a moment ago.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision import rays
from vision.frame import Image
from vision.layout import Layout
from vision.masks import strongest
from vision.scene import Look
from vision.strip import Comparison, Strip

_HAND_SPANS = (0.5, 1.2)  # from the pile's centre
_FOREARM_SPANS = (1.2, 2.4)
_FAR_SPANS = (2.0, 3.3)  # where an arm points best at its seat
_FILLED = 0.7  # of a ray along an arm; fingertips that overshoot from the far side fill less
_STIRRED = 0.15  # of a ray, for it to be worth a closer look
_STIRRED_S = 0.11
_RAY_STEP = 2  # a strip is wider than this many rays
_MOMENTS_AGO_S = (0.12, 0.19, 0.27)  # the arm was elsewhere at each; one passing hand hides fewer
_ELSEWHERE_SPANS = 0.25
_ELSEWHERE_CHANGED = 0.4
_STILL_SPANS_S = 3.0  # a hand that has landed still slides and settles this fast
_STILL_CHANGED = 0.3  # a neighbour's hand may sweep over this much of a still arm
_SAME_ARM_DEG = 24
_ARM_DEG = 62  # the broadest that one arm looks from the pile
_SAME_LANDING_S = 0.2
_BLUR_SPANS = 1.6  # an arm that is not found was at least about this far away
# About 95% of simulated landings lie within this share of a frame plus this many seconds.
_ERROR_FRAMES = 0.5
_ERROR_S = 0.008


@dataclass(frozen=True)
class Landing:
    t: float
    error: float
    direction: float  # of the arm from the pile, in radians
    speed: float  # in spans a second, at its fastest


class LandingFinder:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._hand = rays.Band(layout, *_HAND_SPANS)
        self._forearm = rays.Band(layout, *_FOREARM_SPANS)
        self._far = rays.Band(layout, *_FAR_SPANS)
        self._stirred_at = np.full(rays.RAYS, -math.inf)
        self._landed_at = np.full(rays.RAYS, -math.inf)

    def update(self, looks: Sequence[Look]) -> list[Landing]:
        """The landings that the latest look completes."""
        look = looks[-1]
        filled = np.minimum(self._hand.share(look.new), self._forearm.share(look.attached))
        interval = look.t - looks[-2].t
        worth_a_look = (
            (filled >= _FILLED)
            & (look.t - interval - self._stirred_at < _STIRRED_S)
            & (look.t - self._landed_at > _SAME_LANDING_S)
        )
        stirring = rays.smoothed(self._forearm.share(look.moving & look.new), 20)
        self._stirred_at[stirring > _STIRRED] = look.t
        landed = np.zeros(rays.RAYS, bool)
        for run in rays.runs(worth_a_look):
            for part in np.array_split(run, math.ceil(len(run) / _RAY_STEP)):
                landed[part] = self._has_landed(float(rays.ANGLES[part[len(part) // 2]]), looks)
        landings = []
        for run in rays.runs(landed):
            for part in np.array_split(run, math.ceil(len(run) * 360 / rays.RAYS / _ARM_DEG)):
                if landing := self._landing(part, looks):
                    landings.append(landing)
        return landings

    def _has_landed(self, direction: float, looks: Sequence[Look]) -> bool:
        strip = Strip(self._layout, direction, looks[-1])
        if not _is_still(strip.compare(looks[-2]), looks[-1].t - looks[-2].t):
            return False
        return all(_was_elsewhere(strip.compare(_ago(looks, ago))) for ago in _MOMENTS_AGO_S)

    def _landing(self, found: Image, looks: Sequence[Look]) -> Landing | None:
        look = looks[-1]
        came = look.new & (strongest(abs(look.tones - _ago(looks, 0.27).tones)) > 0.13)
        rough = rays.mean_angle(np.isin(np.arange(rays.RAYS), found))
        direction = self._centred(rough, self._forearm.share(came))
        if (look.t - self._landed_at[rays.near(direction, 3)] <= _SAME_LANDING_S).any():
            return None
        self._landed_at[rays.near(direction, _SAME_ARM_DEG)] = look.t
        self._landed_at[found] = look.t
        t, interval, speed = _time_of_stop(Strip(self._layout, direction, look), looks)
        seatward = self._centred(direction, self._far.share(came))
        return Landing(t, _ERROR_FRAMES * interval + _ERROR_S, seatward, speed)

    def _centred(self, direction: float, arm: Image) -> float:
        weights = arm**2 * rays.near(direction, _SAME_ARM_DEG)
        return rays.mean_angle(weights) if weights.sum() > 0.5 else direction


def _ago(looks: Sequence[Look], seconds: float) -> Look:
    """The latest look that is at least this old, and older than the one before last."""
    older = [look for look in list(looks)[:-2] if looks[-1].t - look.t >= seconds]
    return older[-1] if older else looks[0]


def _is_still(step: Comparison, seconds: float) -> bool:
    if step.distance is None:
        return step.changed < _STILL_CHANGED
    return step.distance <= _STILL_SPANS_S * seconds + 1e-6


def _was_elsewhere(then: Comparison) -> bool:
    if then.changed > _ELSEWHERE_CHANGED:
        return True
    return then.inward is not None and then.inward >= _ELSEWHERE_SPANS


def _time_of_stop(strip: Strip, looks: Sequence[Look]) -> tuple[float, float, float]:
    """When the arm stopped, the length of the frame in which it did, and its speed before."""
    after = looks[-2]
    way: list[tuple[float, float]] = []  # (time, spans still to go), latest first
    for look in list(looks)[-3::-1]:
        then = strip.compare(look)
        if not way and _is_still(then, after.t - look.t) and looks[-1].t - look.t < 0.2:
            after = look
            continue
        way.append((look.t, _BLUR_SPANS if then.distance is None else then.distance))
        if len(way) == 3:
            break
    if len(way) < 2:
        return after.t, looks[-1].t - looks[-2].t, 0.0
    (last_t, last_spans), (before_t, before_spans) = way[:2]
    interval = after.t - last_t
    speed = (before_spans - last_spans) / (last_t - before_t)
    # The last step is cut short by the table: at the speed before, it took part of a frame.
    took = (
        min(interval, last_spans / speed) if speed > 0 else interval * min(1, 0.3 + last_spans / 2)
    )
    fastest = max(speed, last_spans / interval, (way[-1][1] - last_spans) / (last_t - way[-1][0]))
    return last_t + took, interval, fastest
