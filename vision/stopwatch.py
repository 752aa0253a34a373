"""Times a landing from the arm's approach, with the network that `training/stopwatch.py` makes."""

import math
from collections import deque
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from models.onnx import open_session
from vision.corridor import SLOTS, cut, frames_round
from vision.frame import Image
from vision.layout import Layout
from vision.moves import STEP_S, Move, chance

NETWORK_FILE = Path(__file__).with_name("stopwatch.onnx")
VIEWS = 2  # a corridor and its mirror image
MOST_CORRECTION_S = 0.07
_KEPT_S = 0.7
_MOST_BOOST = 2.0  # nine frames do not show as well as the spotter whether a hand only hovered
_ASIDE_RAD = math.radians(2)


@dataclass(frozen=True)
class Landing(Move):
    """A slap whose `spread` is the scale of its timing error, which follows Student's t.

    It was timed at this `row` of the picture, from 0 to 1. `covered` is the chance that another
    hand then lay on it.
    """

    row: float = 0.5
    covered: float = 0.5


class Stopwatch:
    def __init__(self, layout: Layout) -> None:
        self._network, self._layout = open_session(NETWORK_FILE), layout
        self._frames: deque[tuple[float, Image]] = deque()

    def add(self, t: float, overview: Image) -> None:
        self._frames.append((t, overview))
        while t - self._frames[0][0] > _KEPT_S:
            self._frames.popleft()

    def time(self, slap: Move) -> Landing:
        """Two looks, a little early and a little late. With a fast camera they share no frame."""
        looks = [self._look(slap, side) for side in (-1, 1)]
        times, spreads, levers, covered, landed = np.concatenate(looks, axis=1)
        weights = spreads**-2 / np.sum(spreads**-2)
        t, direction = float(weights @ times), slap.direction
        spread = math.sqrt(weights @ (spreads**2 + (times - t) ** 2))
        t = float(np.clip(t, slap.t - MOST_CORRECTION_S, slap.t + MOST_CORRECTION_S))
        row, doubt_s = self._layout.shutter_at(direction, float(weights @ levers))
        # A stronger hand in the same corridor would vouch for one that leans on it.
        most = slap.weight * (1 if slap.leans else _MOST_BOOST)
        weight = min(_agreed(slap.weight, float(landed.mean())), most)
        spread, on_top = math.hypot(spread, doubt_s), float(chance(covered.mean()))
        return Landing(
            slap.kind,
            t,
            weight,
            spread,
            slap.by_direction,
            leans=slap.leans,
            row=row,
            covered=on_top,
        )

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
        answers[:2] *= STEP_S
        answers[0] += times[chosen[len(SLOTS) // 2]]
        return answers


def _agreed(weight: float, landed_logit: float) -> float:
    """The chance of a landing, halfway between the two networks' odds."""
    weight = min(weight, 0.98)
    return float(chance(np.array((math.log(weight / (1 - weight)) + landed_logit) / 2)))
