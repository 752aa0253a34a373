"""A network that `training/moves/` makes times a landing from the arm's approach."""

import math
from collections import deque
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from models.runtime.onnx import open_session
from vision.frame import Image
from vision.numerics import chance
from vision.table.slaps import thresholds as tuned
from vision.table.slaps.corridor import SLOTS, cut, frames_round
from vision.table.spotting.moves import STEP_S, Move
from vision.table.view.layout import Layout

NETWORK_FILE = Path(__file__).with_name("stopwatch.onnx")
VIEWS = 2  # a corridor and its mirror image
_KEPT_S = 0.7
_ASIDE_RAD = math.radians(2)
_TIMES, _SPREADS, _RIGHT = [0, 7], [1, 8], 5  # among the answers
_session = cache(open_session)


@dataclass(frozen=True)
class Landing(Move):
    """A landing's `spread` is the scale of its timing error, which follows Student's t.

    It was timed at this `row` of the picture, from 0 to 1. `covered` is the chance that another
    hand then lay on it. Its `twin` is a neighbour's hand that may have landed along it, as one.
    """

    row: float = 0.5
    covered: float = 0.5
    twin: "Landing | None" = None


class Stopwatch:
    def __init__(self, layout: Layout) -> None:
        self._network, self._layout = _session(NETWORK_FILE), layout
        self._frames: deque[tuple[float, Image]] = deque()

    def add(self, t: float, overview: Image) -> None:
        self._frames.append((t, overview))
        while t - self._frames[0][0] > _KEPT_S:
            self._frames.popleft()

    def time(self, slap: Move) -> Landing:
        """It looks a little early and a little late. A fast camera's two looks share no frame."""
        looks = [self._look(slap, side) for side in (-1, 1)]
        answers = np.concatenate(looks, axis=1)
        times, spreads, levers, covered, landed, right, twin, twin_times, twin_spreads = answers
        t, spread, weights = _pooled(times, spreads)
        t = float(np.clip(t, slap.t - tuned.MOST_CORRECTION_S, slap.t + tuned.MOST_CORRECTION_S))
        row, doubt_s = self._layout.shutter_at(slap.direction, float(weights @ levers))
        # A stronger hand in the same corridor would vouch for one that leans on it.
        most = slap.weight * (1 if slap.leans else tuned.MOST_BOOST)
        landing = Landing(
            slap.kind,
            t,
            min(_joint_chance(slap.weight, float(landed.mean())), most),
            math.hypot(spread, doubt_s, self._doubt_of_gap(t)),
            slap.by_direction,
            leans=slap.leans,
            right=float(chance(right.mean())),
            row=row,
            covered=float(chance(covered.mean())),
        )
        weight = landing.weight * float(chance(twin.mean()))
        if slap.leans or not landing.is_clear or weight < tuned.FAINTEST_TWIN:
            return landing
        t, spread, _ = _pooled(twin_times, twin_spreads)
        other = replace(landing, t=t, weight=weight, spread=spread, right=1 - landing.right)
        return replace(landing, twin=replace(other, leans=True, covered=0.5))

    def _doubt_of_gap(self, t: float) -> float:
        """The network understates its error in a longer gap between frames than it learnt on."""
        gaps = (b - a for (a, _), (b, _) in pairwise(self._frames) if a <= t < b)
        return max(next(gaps, 0.0) - tuned.USUAL_GAP_S, 0.0) / math.sqrt(12)

    def _look(self, slap: Move, side: int) -> Image:
        times = np.array([t for t, _ in self._frames])
        chosen, lateness = frames_round(times, slap.t + side * STEP_S / 4)
        overviews = [self._frames[frame][1] for frame in chosen]
        corridor = cut(overviews, slap.direction + side * _ASIDE_RAD).astype(np.float32)
        inputs = {
            "corridors": np.stack([corridor, corridor[:, ::-1]]),
            "lateness": np.stack([lateness] * VIEWS),
        }
        answers = np.array(self._network.run(None, inputs), float)
        answers[_TIMES + _SPREADS] *= STEP_S
        answers[_TIMES] += times[chosen[len(SLOTS) // 2]]
        answers[_RIGHT, 1] *= -1  # in the mirror, a right arm is a left one
        return answers


def _pooled(times: Image, spreads: Image) -> tuple[float, float, Image]:
    """Returns one time and its spread from those of several looks, and each look's weight."""
    weights = spreads**-2 / np.sum(spreads**-2)
    t = float(weights @ times)
    return t, math.sqrt(weights @ (spreads**2 + (times - t) ** 2)), weights


def _joint_chance(weight: float, landed_logit: float) -> float:
    """Returns the chance of a landing, halfway between the two networks' odds."""
    weight = min(weight, 0.98)
    return float(chance(np.array((math.log(weight / (1 - weight)) + landed_logit) / 2)))
