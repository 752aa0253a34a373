"""Runs the network that spots moves, at its own pace."""

from collections import deque
from pathlib import Path

import numpy as np

from models.onnx import open_session
from vision.blobs import REACH_STEPS, find_on_the_pile, find_slaps
from vision.frame import Image
from vision.moves import DELAY_STEPS, DOWN, STEP_S, Kind, Move

NETWORK_FILE = Path(__file__).with_name("moves.onnx")
_WARM_UP_S = 5 * STEP_S  # training does not mark its first answers
_SEEN_TO_STOP_S = 0.1  # in a held picture, a hand that was still moving seems to land
_LONGEST_GAP_STEPS = 15  # after a longer stall, the network has nothing to follow anyway
# A frame this near to a step stands for it. Over a half, so that jitter adds and drops none.
_STEP_SLACK = 0.75
_LAG_STEPS = DELAY_STEPS + max(REACH_STEPS.values())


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
        self._times: deque[float] = deque(maxlen=2 * max(REACH_STEPS.values()) + 1)
        self._answers: deque[tuple[Image, Image]] = deque(maxlen=self._times.maxlen)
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
        ahead = self._t + STEP_S * np.arange(1, _LAG_STEPS + 1)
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
        moves = find_slaps(times, sectors[:, Kind.SLAP], sectors[:, DOWN])
        for kind in (Kind.FLIP, Kind.GATHER):
            moves += find_on_the_pile(kind, times, table[:, kind - 1], sectors[:, kind])
        return [move for move in moves if move.t >= self._started + _WARM_UP_S]

    def _pad(self) -> None:
        """The first answer stands for the time before it too."""
        while len(self._times) != self._times.maxlen:
            self._times.appendleft(self._times[0] - STEP_S)
            self._answers.appendleft(self._answers[0])


def _chance(logits: Image) -> Image:
    return 0.5 + 0.5 * np.tanh(logits / 2)
