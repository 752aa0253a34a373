"""This module runs the networks that spot moves, at their own pace."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from models.runtime.onnx import open_session
from vision.frame import Image
from vision.numerics import chance
from vision.table.spotting.blobs import REACH_STEPS, find_flinches, find_on_the_pile, find_slaps
from vision.table.spotting.moves import (
    DELAY_STEPS,
    DOWN,
    HAND_DELAY_STEPS,
    HAND_KINDS,
    MOVE_KINDS,
    STEP_S,
    Kind,
    Move,
)
from vision.table.spotting.tones import INPUTS, Tones

MOVES_FILE, HANDS_FILE = (Path(__file__).with_name(f"{name}.onnx") for name in ("moves", "hands"))
_WARM_UP_S = 5 * STEP_S  # training does not mark its first answers
_SEEN_TO_STOP_S = 0.1  # in a held picture, a hand that was still moving seems to land
_LONGEST_GAP_STEPS = 15  # after a longer stall, the network has nothing to follow anyway
# A frame this near to a step stands for it. Over a half, so that jitter adds and drops none.
_STEP_SLACK = 0.75
_REACH_STEPS = max(REACH_STEPS.values())
SLAP_DELAY_S = (HAND_DELAY_STEPS + REACH_STEPS[Kind.SLAP] + 1) * STEP_S  # until it is settled

_session = cache(open_session)  # Each run of frames has spotters of its own.

Timed = tuple[float, Image]


class Spotted(NamedTuple):
    """These moves are new, now that a network has answered for all up to `answered_to`."""

    found: list[Move]
    answered_to: float

    def settled(self, kind: Kind) -> float:
        """No move of this kind that is still to come is earlier."""
        return self.answered_to - (REACH_STEPS[kind] + 1) * STEP_S


def _joined(steps: Sequence[Spotted]) -> Spotted:
    return Spotted([move for step in steps for move in step.found], steps[-1].answered_to)


class _Spotter(ABC):
    """It takes unrolled pictures at any rate, and feeds a network at its own."""

    def __init__(self, network: Path, delay_steps: int, t: float, first: Image) -> None:
        self._network, self._lag_steps = _session(network), delay_steps + _REACH_STEPS
        self._state = {
            state.name: np.zeros(state.shape, np.float32)
            for state in self._network.get_inputs()[len(INPUTS) :]
        }
        self._tones = Tones(first)
        self._started = self._offered = self._due = self._t = t
        self._picture = first
        self._asked = deque(t - STEP_S * np.arange(delay_steps)[::-1])
        self._times: deque[float] = deque(maxlen=2 * _REACH_STEPS + 1)
        self._answers: deque[tuple[Image, ...]] = deque(maxlen=self._times.maxlen)
        (self.at_first,) = self._steps([(t, first)])

    def is_due(self, t: float) -> bool:
        """Ask once for each frame. Of a fast camera's, only the nearest to each step is due."""
        frame_s, self._offered = t - self._offered, t
        is_due = t - self._due >= max(_STEP_SLACK * STEP_S, STEP_S - frame_s / 2)
        self._due = t if is_due else self._due
        return is_due

    def process(self, pictures: Sequence[Timed]) -> list[Spotted]:
        """Returns an answer for each picture, which is held over any steps missed after it."""
        steps: list[Timed] = []
        ends = [0]
        for t, picture in pictures:
            count = min(max(1, round((t - self._t) / STEP_S)), _LONGEST_GAP_STEPS)
            missed = (self._t + step * ((t - self._t) / count) for step in range(1, count))
            steps += [*((moment, self._picture) for moment in missed), (t, picture)]
            self._t, self._picture = t, picture
            ends.append(len(steps))
        spotted = self._steps(steps) if steps else []
        return [_joined(spotted[first:last]) for first, last in pairwise(ends)]

    def finish(self) -> list[Move]:
        """Hold the last picture until the network has answered for it."""
        ahead = self._t + STEP_S * np.arange(1, self._lag_steps + 1)
        moves = _joined(self._steps([(t, self._picture) for t in ahead.tolist()])).found
        return [move for move in moves if move.t <= self._t - _SEEN_TO_STOP_S]

    @abstractmethod
    def _find(self, times: Image, *answers: Image) -> list[Move]: ...

    def _steps(self, steps: Sequence[Timed]) -> list[Spotted]:
        inputs = self._tones.follow([picture for _, picture in steps]) | self._state
        by_sector, *others = self._network.run(None, inputs)
        self._state = dict(zip(self._state, others[-len(self._state) :], strict=True))
        by_step = (by_sector.swapaxes(1, 2), *others[: -len(self._state)])
        answers = zip(*(chance(logits[0]) for logits in by_step), strict=True)
        return [self._answered(t, each) for (t, _), each in zip(steps, answers, strict=True)]

    def _answered(self, t: float, answers: tuple[Image, ...]) -> Spotted:
        self._asked.append(t)
        self._times.append(self._asked.popleft())
        self._answers.append(answers)
        self._pad()
        moves = self._find(np.array(self._times), *map(np.array, zip(*self._answers, strict=True)))
        found = [move for move in moves if move.t >= self._started + _WARM_UP_S]
        return Spotted(found, self._times[-1])

    def _pad(self) -> None:
        """The first answer stands for the time before it too."""
        while len(self._times) != self._times.maxlen:
            self._times.appendleft(self._times[0] - STEP_S)
            self._answers.appendleft(self._answers[0])


class MoveSpotter(_Spotter):
    """It spots flips and gatherings, and gives a late second opinion on slaps."""

    def __init__(self, t: float, first: Image) -> None:
        super().__init__(MOVES_FILE, DELAY_STEPS, t, first)

    def _find(self, times: Image, *answers: Image) -> list[Move]:
        sectors, table = answers
        moves = find_slaps(times, sectors[:, MOVE_KINDS.index(Kind.SLAP)], sectors[:, DOWN])
        for place, kind in enumerate(MOVE_KINDS[1:]):
            moves += find_on_the_pile(kind, times, table[:, place], sectors[:, place + 1])
        return moves


class HandSpotter(_Spotter):
    """It spots flinches, and slaps soon enough for a prompt ruling."""

    def __init__(self, t: float, first: Image) -> None:
        super().__init__(HANDS_FILE, HAND_DELAY_STEPS, t, first)

    def _find(self, times: Image, *answers: Image) -> list[Move]:
        (sectors,) = answers
        slaps, flinches = (sectors[:, HAND_KINDS.index(kind)] for kind in (Kind.SLAP, Kind.FLINCH))
        return find_slaps(times, slaps, sectors[:, DOWN]) + find_flinches(times, flinches)
