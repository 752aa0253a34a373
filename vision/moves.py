"""Spots slaps, flips and gathering with a small network that `training/` makes.

For every step of time and every direction, the network says how near a move is. Each move shows
as a blob in that picture. The blob's middle gives a time finer than a frame, and its weight says
how sure the network is.
"""

import math
from collections import deque
from dataclasses import dataclass, replace
from enum import IntEnum
from pathlib import Path

import numpy as np

from models.onnx import open_session
from vision.frame import Image

NETWORK_FILE = Path(__file__).with_name("moves.onnx")
STEP_S = 1 / 30  # the pace that the network was trained at
DELAY_STEPS = 9  # it answers this late, having seen whether the hand or the card stayed


class Kind(IntEnum):
    SLAP = 0
    FLIP = 1
    GATHER = 2


# The size of the blobs that it was taught to draw.
SPREAD_S = {Kind.SLAP: 0.033, Kind.FLIP: 0.06, Kind.GATHER: 0.1}
SPREAD_RAD = math.radians(9)

_REACH_STEPS = {Kind.SLAP: 3, Kind.FLIP: 5, Kind.GATHER: 7}  # holds 95% of a blob or more
_REACH_SECTORS = 2  # 15 degrees each way: neighbours' arms are further apart
_FAINTEST_WEIGHT = 0.08  # of a whole blob; a quiet table gives under 0.01
_CLEAR_WEIGHT = 0.5  # more likely real than not
_WARM_UP_S = 5 * STEP_S  # training does not mark its first answers
_SEEN_TO_STOP_S = 0.1  # in a held picture, a hand that was still moving seems to land
_LONGEST_GAP_STEPS = 15  # after a longer stall, the network has nothing to follow anyway
# A frame this near to a step stands for it. Over a half, so that jitter adds and drops none.
_STEP_SLACK = 0.75
LAG_STEPS = DELAY_STEPS + max(_REACH_STEPS.values())


@dataclass(frozen=True)
class Move:
    """`weight` is about the chance that it happened. `by_direction` adds up to 1.

    `spread` is how widely the network scattered its time, in seconds. `aim` is about 1 if it saw
    where the move came from, and 0 if not.
    """

    kind: Kind
    t: float
    weight: float
    spread: float
    by_direction: Image
    aim: float = 1.0

    @property
    def is_clear(self) -> bool:
        return self.weight >= _CLEAR_WEIGHT

    @property
    def direction(self) -> float:
        return float(np.angle(self.by_direction @ np.exp(1j * sector_angles(self.by_direction))))

    def angle_to(self, other: "Move") -> float:
        return abs(math.remainder(self.direction - other.direction, math.tau))


def sector_angles(by_direction: Image) -> Image:
    return (np.arange(len(by_direction)) + 0.5) * math.tau / len(by_direction)


class MoveSpotter:
    """Takes unrolled pictures at any rate, and feeds the network at its own."""

    def __init__(self, t: float, first: Image) -> None:
        self._network = open_session(NETWORK_FILE)
        self._state = {
            state.name: np.zeros(state.shape, np.float32)
            for state in self._network.get_inputs()[1:]
        }
        self._state["earlier"][:] = first
        self._started, self._t, self._picture = t, t, first
        self._asked = deque(t - STEP_S * np.arange(DELAY_STEPS)[::-1])
        self._times: deque[float] = deque(maxlen=2 * max(_REACH_STEPS.values()) + 1)
        self._answers: deque[tuple[Image, Image]] = deque(maxlen=self._times.maxlen)
        self._step(t)

    def settled(self, kind: Kind) -> float:
        """No move of this kind that is still to come is earlier."""
        return self._times[-1] - (_REACH_STEPS[kind] + 1) * STEP_S

    def is_due(self, t: float) -> bool:
        """Whether a frame at `t` would be used. A fast camera has some to spare."""
        return t - self._t >= _STEP_SLACK * STEP_S

    def process(self, t: float, picture: Image) -> list[Move]:
        steps = min(max(1, round((t - self._t) / STEP_S)), _LONGEST_GAP_STEPS)
        *missed, _ = np.linspace(self._t, t, steps + 1)[1:].tolist()
        moves = [move for moment in missed for move in self._step(moment)]
        self._t, self._picture = t, picture
        return moves + self._step(t)

    def finish(self) -> list[Move]:
        """Hold the last picture until the network has answered for it."""
        ahead = self._t + STEP_S * np.arange(1, LAG_STEPS + 1)
        moves = (move for t in ahead.tolist() for move in self._step(t))
        return [move for move in moves if move.t <= self._t - _SEEN_TO_STOP_S]

    def _step(self, t: float) -> list[Move]:
        picture = self._picture[None, None].astype(np.float32)
        by_sector, by_table, *state = self._network.run(None, {"picture": picture, **self._state})
        self._state = dict(zip(self._state, state, strict=True))
        self._asked.append(t)
        self._times.append(self._asked.popleft())
        self._answers.append((_chance(by_sector[0, :, 0]), _chance(by_table[0, 0])))
        self._pad()
        times = np.array(self._times)
        sectors, table = (np.array(part) for part in zip(*self._answers, strict=True))
        moves = _slaps(times, sectors[:, Kind.SLAP])
        for kind in (Kind.FLIP, Kind.GATHER):
            moves += _on_the_pile(kind, times, table[:, kind - 1], sectors[:, kind])
        return [move for move in moves if move.t >= self._started + _WARM_UP_S]

    def _pad(self) -> None:
        """The first answer stands for the time before it too."""
        while len(self._times) != self._times.maxlen:
            self._times.appendleft(self._times[0] - STEP_S)
            self._answers.appendleft(self._answers[0])


def _chance(logits: Image) -> Image:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def _slaps(times: Image, heat: Image) -> list[Move]:
    """The blobs that peak in the middle of the latest steps."""
    reach = _REACH_STEPS[Kind.SLAP]
    times, heat = times[-2 * reach - 1 :], heat[-2 * reach - 1 :]
    count = heat.shape[1]
    moves = []
    for sector in np.flatnonzero((heat.argmax(axis=0) == reach) & (heat[reach] > 0.02)):
        around = np.arange(sector - _REACH_SECTORS, sector + _REACH_SECTORS + 1) % count
        blob = heat[:, around]
        if blob.argmax() == blob.size // 2:
            by_direction = np.zeros(count)
            by_direction[around] = blob.sum(axis=0)
            breadth = SPREAD_RAD * math.sqrt(math.tau) * count / math.tau
            moves += _move(Kind.SLAP, times, blob.sum(axis=1) / breadth, by_direction)
    return moves


def _on_the_pile(kind: Kind, times: Image, heat: Image, by_sector: Image) -> list[Move]:
    """A flip or a gathering, of which only one can happen at a time."""
    recent = np.s_[-2 * _REACH_STEPS[kind] - 1 :]
    if heat[recent].argmax() != _REACH_STEPS[kind]:
        return []
    by_direction = by_sector[recent].sum(axis=0)
    moves = _move(kind, times[recent], heat[recent], by_direction)
    return [replace(move, aim=float(by_direction.max() / heat[recent].sum())) for move in moves]


def _move(kind: Kind, times: Image, heat: Image, by_direction: Image) -> list[Move]:
    weight = float(heat.sum()) * STEP_S / (SPREAD_S[kind] * math.sqrt(math.tau))
    if weight < _FAINTEST_WEIGHT:
        return []
    t = float(np.average(times, weights=heat**2))
    spread = math.sqrt(np.average((times - t) ** 2, weights=heat))
    return [Move(kind, t, weight, spread, by_direction / by_direction.sum())]
