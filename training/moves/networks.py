"""The spotting networks reduce each unrolled picture by direction, and then follow it in time.

Every layer wraps round the table and shares its weights among the directions, so no seat is
favoured. They look only backwards, and are taught to answer for a frame some steps ago.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.table.spotting.moves import HAND_KINDS, MOVE_KINDS
from vision.table.spotting.polar import DIRECTIONS, RINGS
from vision.table.spotting.tones import BLACK_LEVELS, INPUTS, LAGS

WIDTH = 48
SECTORS = DIRECTIONS // 2
# Each layer's step through time, and whether it waits a step so as to see what comes next.
# The waits add up to DELAY_STEPS, and to HAND_DELAY_STEPS.
MOVE_LAYERS = ((1, True), (1, True), (2, True), (6, False), (4, True), (2, False), (1, True))
HAND_LAYERS = ((1, True), (1, True), (2, True), (6, False), (4, False), (2, False), (1, True))
# A change of this many natural logarithms gives half of the strongest signal.
HALF_CHANGE = 0.1
# The directions that the three reductions use up at each end.
REDUCTIONS_TRIM = 5


def _wrapped(x: Tensor, dim: int, by: int = 1) -> Tensor:
    return torch.cat([x.narrow(dim, x.shape[dim] - by, by), x, x.narrow(dim, 0, by)], dim)


class _Reduction(nn.Module):
    """This layer halves the rings, and with a kernel of 4 the directions too."""

    def __init__(self, before: int, after: int, kernel: int) -> None:
        super().__init__()
        self.convolve = nn.Conv2d(before, after, kernel, (kernel - 2, 2), (0, 1), bias=False)
        self.norm = nn.BatchNorm2d(after)

    def forward(self, x: Tensor) -> Tensor:
        return functional.relu(self.norm(self.convolve(x)), inplace=True)


class _SectorMixer(nn.Module):
    """This layer mixes three moments of three neighbouring sectors, and the table's strongest."""

    def __init__(self, dilation: int, waits: bool) -> None:
        super().__init__()
        self.own_moment = dilation if waits else 2 * dilation
        self.convolve = nn.Conv2d(WIDTH, WIDTH, 3, dilation=(dilation, 1), bias=False)
        self.norm = nn.BatchNorm2d(WIDTH)
        self.table = nn.Conv2d(WIDTH, WIDTH, 1)
        nn.init.zeros_(self.table.weight)  # or its maxima would swamp each sector's own news

    def forward(self, x: Tensor, past: Tensor) -> tuple[Tensor, Tensor]:
        moments = torch.cat([past, x], 2)
        x = moments.narrow(2, self.own_moment, x.shape[2])
        mixed = self.norm(self.convolve(_wrapped(moments, 3)))
        mixed = mixed + self.table(x.max(3, keepdim=True).values)
        return x + functional.relu(mixed), moments[:, :, x.shape[2] :]


class SpottingNetwork(nn.Module):
    """The network answers for `kinds` of move by sector, and then for a hand that is down."""

    def __init__(self, layers: Sequence[tuple[int, bool]], kinds: int) -> None:
        super().__init__()
        self.reduce = nn.Sequential(
            _Reduction(8, 24, 4), _Reduction(24, 32, 3), _Reduction(32, 48, 3)
        )
        self.flatten = nn.Linear(48 * RINGS // 8, WIDTH, bias=False)
        self.norm = nn.BatchNorm2d(WIDTH)
        self.memories = nn.ModuleList(_SectorMixer(*layer) for layer in layers)
        self.by_sector = nn.Conv2d(WIDTH, kinds + 1, (1, 3))
        self._remembered = [2 * dilation for dilation, _ in layers]
        with torch.no_grad():  # start by expecting nothing to happen
            self.by_sector.weight *= 0.1
            self.by_sector.get_parameter("bias").fill_(-5)

    def watch(self, pictures: Tensor) -> tuple[Tensor, ...]:
        """Run whole (clips, steps, directions, rings, BGR), as if nothing had moved before."""
        film = tones(torch.cat([pictures[:, :1].expand(-1, max(LAGS), -1, -1, -1), pictures], 1))
        lagged = (film.narrow(1, max(LAGS) - lag, pictures.shape[1]) for lag in (0, *LAGS))
        return self.forward(*lagged, *self.fresh_state(len(pictures)))

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        """Take the INPUTS' tones and the state. Return the answers' logits and the next state."""
        lagged, pasts = inputs[: len(INPUTS)], inputs[len(INPUTS) :]
        clips, steps = lagged[0].shape[:2]
        x = _wrapped(features(*lagged), 2, REDUCTIONS_TRIM)
        x = self.flatten(self.reduce(x).permute(0, 2, 3, 1).reshape(clips, steps, SECTORS, -1))
        x = functional.relu(self.norm(x.permute(0, 3, 1, 2).contiguous()))
        kept = []
        for memory, past in zip(self.memories, pasts, strict=True):
            x, past = memory(x, past)
            kept.append(past)
        return *self.answers(x), *kept

    def answers(self, x: Tensor) -> tuple[Tensor, ...]:
        return (self.by_sector(_wrapped(x, 3)),)

    def fresh_state(self, clips: int) -> list[Tensor]:
        return [torch.zeros(clips, WIDTH, steps, SECTORS) for steps in self._remembered]


class MoveNetwork(SpottingNetwork):
    """Its second answer is for the whole table: a flip, a gathering."""

    def __init__(self) -> None:
        super().__init__(MOVE_LAYERS, len(MOVE_KINDS))
        self.by_table = nn.Sequential(nn.Linear(2 * WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 2))
        with torch.no_grad():
            self.get_parameter("by_table.2.weight").mul_(0.1)
            self.get_parameter("by_table.2.bias").fill_(-3)

    def answers(self, x: Tensor) -> tuple[Tensor, ...]:
        table = torch.cat([x.mean(3), x.amax(3)], 1).transpose(1, 2)
        return *super().answers(x), self.by_table(table)


class HandNetwork(SpottingNetwork):
    """The hand network starts from what a trained move network knows."""

    def __init__(self, moves: MoveNetwork) -> None:
        super().__init__(HAND_LAYERS, len(HAND_KINDS))
        known = moves.state_dict()
        known = {name: weights for name, weights in known.items() if not name.startswith("by_")}
        for layer in (i for i, each in enumerate(HAND_LAYERS) if each != MOVE_LAYERS[i]):
            name = f"memories.{layer}.convolve.weight"  # it no longer waits, so its moments move up
            known[name] = functional.pad(known[name], (0, 0, 1, -1))
        self.load_state_dict(known, strict=False)
        with torch.no_grad():
            for answer in (0, -1):
                self.by_sector.weight[answer] = moves.by_sector.weight[answer]
                self.get_parameter("by_sector.bias")[answer] = moves.get_parameter(
                    "by_sector.bias"
                )[answer]


def tones(films: Tensor) -> Tensor:
    """Returns the logarithmic tones, as `vision.table.spotting.tones` does."""
    return torch.log(films.permute(0, 1, 4, 2, 3).contiguous() + BLACK_LEVELS)


def features(now: Tensor, latest: Tensor, *older: Tensor) -> Tensor:
    """Returns eight features a pixel: its tones, their change from `latest`, and from the older."""
    changes = [now - latest, *((now - each).abs().mean(2, keepdim=True) for each in older)]
    bounded = (change / (change.abs() + HALF_CHANGE) for change in changes)
    return torch.cat([0.5 * (now - 4.7), *bounded], 2).flatten(0, 1)
