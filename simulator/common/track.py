"""A track is a smooth path through timed poses, which a later move may interrupt."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from simulator.common.arrays import Floats

# A strike arrives this many times faster than its last stretch's mean speed.
STRIKE_SPEED_RATIO = 1.4
SHORTEST_STRETCH_S = 0.005


class Arrival(Enum):
    STOP = auto()
    PASS = auto()
    STRIKE = auto()


@dataclass(frozen=True)
class Keyframe:
    """The track is in `pose` at `t`, easing to a stop, passing through, or stopping dead."""

    t: float
    pose: Floats
    arrival: Arrival = Arrival.STOP


@dataclass(frozen=True)
class _Knot:
    pose: Floats
    velocity_in: Floats
    velocity_out: Floats


class Track:
    """Cubic Hermite curves join the knots. The pose holds before the first and after the last."""

    def __init__(self, pose: Floats) -> None:
        self._times = [0.0]
        self._knots = [_Knot(pose, 0 * pose, 0 * pose)]

    def move(self, start: float, keys: Sequence[Keyframe]) -> None:
        """From `start`, drop whatever was planned and go through `keys`."""
        pose, velocity = self._state(start)
        kept = bisect_right(self._times, start)
        if not kept or self._times[kept - 1] < start:
            self._times[kept:], self._knots[kept:] = [start], [_Knot(pose, velocity, velocity)]
        else:
            del self._times[kept:], self._knots[kept:]
        for key, following in zip(keys, [*keys[1:], None], strict=True):
            t = max(key.t, self._times[-1] + SHORTEST_STRETCH_S)
            before = (key.pose - self._knots[-1].pose) / (t - self._times[-1])
            velocity_in = velocity_out = 0 * pose
            if key.arrival is Arrival.STRIKE:
                velocity_in = STRIKE_SPEED_RATIO * before
            elif key.arrival is Arrival.PASS and following:
                after = (following.pose - key.pose) / max(following.t - t, SHORTEST_STRETCH_S)
                velocity_in = velocity_out = _without_overshoot(before, after)
            self._times.append(t)
            self._knots.append(_Knot(key.pose, velocity_in, velocity_out))

    @property
    def settles_at(self) -> float:
        """Returns when the moves planned so far are over."""
        return self._times[-1]

    def at(self, t: float) -> Floats:
        return self._state(t)[0]

    def over(self, times: Floats) -> Floats:
        return np.array([self.at(t) for t in times.tolist()])

    def _state(self, t: float) -> tuple[Floats, Floats]:
        index = bisect_right(self._times, t)
        if index in (0, len(self._times)):
            held = self._knots[max(index - 1, 0)].pose
            return held, 0 * held
        first, second = self._knots[index - 1 : index + 1]
        span = self._times[index] - self._times[index - 1]
        u = (t - self._times[index - 1]) / span
        weights = np.array(
            [
                [u * u * (3 - 2 * u), span * u * (1 - u) ** 2, span * u * u * (u - 1)],
                [6 * u * (1 - u) / span, (1 - u) * (1 - 3 * u), u * (3 * u - 2)],
            ]
        )
        terms = np.array([second.pose - first.pose, first.velocity_out, second.velocity_in])
        moved, velocity = weights @ terms
        return first.pose + moved, velocity


def _without_overshoot(before: Floats, after: Floats) -> Floats:
    """Returns the harmonic mean of two velocities, and zero where they turn round."""
    product = before * after
    return np.asarray(np.divide(2 * product, before + after, out=0 * before, where=product > 0))
