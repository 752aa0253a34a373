"""Runs the networks that spot moves, at their own pace."""

from abc import ABC, abstractmethod
from collections import deque
from pathlib import Path

import numpy as np

from models.onnx import open_session
from vision.blobs import REACH_STEPS, find_flinches, find_on_the_pile, find_slaps
from vision.frame import Image
from vision.moves import (
    DELAY_STEPS,
    DOWN,
    HAND_DELAY_STEPS,
    HAND_KINDS,
    MOVE_KINDS,
    STEP_S,
    Kind,
    Move,
    chance,
)

MOVES_FILE, HANDS_FILE = (Path(__file__).with_name(f"{name}.onnx") for name in ("moves", "hands"))
_WARM_UP_S = 5 * STEP_S  # training does not mark its first answers
_SEEN_TO_STOP_S = 0.1  # in a held picture, a hand that was still moving seems to land
_LONGEST_GAP_STEPS = 15  # after a longer stall, the network has nothing to follow anyway
# A frame this near to a step stands for it. Over a half, so that jitter adds and drops none.
_STEP_SLACK = 0.75
_REACH_STEPS = max(REACH_STEPS.values())


class _Spotter(ABC):
    """Takes unrolled pictures at any rate, and feeds a network at its own."""

    def __init__(self, network: Path, delay_steps: int, t: float, first: Image) -> None:
        self._network, self._lag_steps = open_session(network), delay_steps + _REACH_STEPS
        self._state = {
            state.name: np.zeros(state.shape, np.float32)
            for state in self._network.get_inputs()[1:]
        }
        self._state["earlier"][:] = first
        self._started, self._t, self._picture = t, t, first
        self._asked = deque(t - STEP_S * np.arange(delay_steps)[::-1])
        self._times: deque[float] = deque(maxlen=2 * _REACH_STEPS + 1)
        self._answers: deque[list[Image]] = deque(maxlen=self._times.maxlen)
        self._step(t)

    def settled(self, kind: Kind) -> float:
        """No move of this kind that is still to come is earlier."""
        return self._times[-1] - (REACH_STEPS[kind] + 1) * STEP_S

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
        ahead = self._t + STEP_S * np.arange(1, self._lag_steps + 1)
        moves = (move for t in ahead.tolist() for move in self._step(t))
        return [move for move in moves if move.t <= self._t - _SEEN_TO_STOP_S]

    @abstractmethod
    def _find(self, times: Image, *answers: Image) -> list[Move]: ...

    def _step(self, t: float) -> list[Move]:
        picture = self._picture[None, None].astype(np.float32)
        outputs = self._network.run(None, {"picture": picture, **self._state})
        answers, state = outputs[: -len(self._state)], outputs[-len(self._state) :]
        self._state = dict(zip(self._state, state, strict=True))
        self._asked.append(t)
        self._times.append(self._asked.popleft())
        self._answers.append([chance(logits.squeeze()) for logits in answers])
        self._pad()
        moves = self._find(np.array(self._times), *map(np.array, zip(*self._answers, strict=True)))
        return [move for move in moves if move.t >= self._started + _WARM_UP_S]

    def _pad(self) -> None:
        """The first answer stands for the time before it too."""
        while len(self._times) != self._times.maxlen:
            self._times.appendleft(self._times[0] - STEP_S)
            self._answers.appendleft(self._answers[0])


class MoveSpotter(_Spotter):
    """Flips and gatherings, and a late second opinion on slaps."""

    def __init__(self, t: float, first: Image) -> None:
        super().__init__(MOVES_FILE, DELAY_STEPS, t, first)

    def _find(self, times: Image, *answers: Image) -> list[Move]:
        sectors, table = answers
        moves = find_slaps(times, sectors[:, MOVE_KINDS.index(Kind.SLAP)], sectors[:, DOWN])
        for place, kind in enumerate(MOVE_KINDS[1:]):
            moves += find_on_the_pile(kind, times, table[:, place], sectors[:, place + 1])
        return moves


class HandSpotter(_Spotter):
    """Slaps, soon enough for a prompt ruling, and flinches."""

    def __init__(self, t: float, first: Image) -> None:
        super().__init__(HANDS_FILE, HAND_DELAY_STEPS, t, first)

    def _find(self, times: Image, *answers: Image) -> list[Move]:
        (sectors,) = answers
        slaps, flinches = (sectors[:, HAND_KINDS.index(kind)] for kind in (Kind.SLAP, Kind.FLINCH))
        return find_slaps(times, slaps, sectors[:, DOWN]) + find_flinches(times, flinches)
