"""The network: each unrolled picture is boiled down by direction, then followed through time.

Every layer wraps round the table and shares its weights among the directions, so no seat is
favoured. It looks only backwards, and is taught to answer for the frame DELAY_STEPS ago.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.polar import DIRECTIONS, RINGS

WIDTH = 48
SECTORS = DIRECTIONS // 2
# In frames: what has just moved, what is moving, and what is new.
LAGS = (1, 4, 16)
# Each layer's step through time, and whether it waits a step so as to see what comes next.
# The waits add up to DELAY_STEPS.
LAYERS = ((1, True), (1, True), (2, True), (6, False), (4, True), (2, False), (1, True))
# Keeps the noise of dark pixels from looking like large ratios.
BLACK_LEVELS = 20.0
# A change of this many natural logarithms gives half of the strongest signal.
HALF_CHANGE = 0.1
# The directions that the three reductions use up at each end.
REDUCTIONS_TRIM = 5


def _wrapped(x: Tensor, dim: int, by: int = 1) -> Tensor:
    return torch.cat([x.narrow(dim, x.shape[dim] - by, by), x, x.narrow(dim, 0, by)], dim)


class _Reduction(nn.Module):
    """Halves the rings, and with a kernel of 4 the directions too."""

    def __init__(self, before: int, after: int, kernel: int) -> None:
        super().__init__()
        self.convolve = nn.Conv2d(before, after, kernel, (kernel - 2, 2), (0, 1), bias=False)
        self.norm = nn.BatchNorm2d(after)

    def forward(self, x: Tensor) -> Tensor:
        return functional.relu(self.norm(self.convolve(x)), inplace=True)


class _Memory(nn.Module):
    """Mixes three moments of three neighbouring sectors, and the strongest of the whole table."""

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


class MoveNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.reduce = nn.Sequential(
            _Reduction(8, 24, 4), _Reduction(24, 32, 3), _Reduction(32, 48, 3)
        )
        self.flatten = nn.Linear(48 * RINGS // 8, WIDTH, bias=False)
        self.norm = nn.BatchNorm2d(WIDTH)
        self.memories = nn.ModuleList(_Memory(*layer) for layer in LAYERS)
        self.by_sector = nn.Conv2d(WIDTH, 4, (1, 3))
        self.by_table = nn.Sequential(nn.Linear(2 * WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 2))

    def forward(self, pictures: Tensor, earlier: Tensor, *pasts: Tensor) -> tuple[Tensor, ...]:
        """`pictures` are (clips, steps, directions, rings, BGR), and follow the `earlier` ones.

        Returns logits by sector (each kind of move, then DOWN), logits for the whole table (a
        flip, a gathering), and then `earlier` and `pasts` for the next call.
        """
        clips, steps = pictures.shape[:2]
        film = torch.cat([earlier, pictures], 1)
        x = _wrapped(_changes(film, steps), 2, REDUCTIONS_TRIM).flatten(0, 1).permute(0, 3, 1, 2)
        x = self.flatten(self.reduce(x).permute(0, 2, 3, 1).reshape(clips, steps, SECTORS, -1))
        x = functional.relu(self.norm(x.permute(0, 3, 1, 2).contiguous()))
        kept = []
        for memory, past in zip(self.memories, pasts, strict=True):
            x, past = memory(x, past)
            kept.append(past)
        table = torch.cat([x.mean(3), x.amax(3)], 1).transpose(1, 2)
        return self.by_sector(_wrapped(x, 3)), self.by_table(table), film[:, steps:], *kept


def fresh_state(first: Tensor) -> tuple[Tensor, ...]:
    """For clips that begin with these pictures, as if nothing had moved before."""
    pasts = (torch.zeros(len(first), WIDTH, 2 * dilation, SECTORS) for dilation, _ in LAYERS)
    return first[:, None].expand(-1, max(LAGS), -1, -1, -1), *pasts


def _changes(film: Tensor, steps: int) -> Tensor:
    """In logarithms, where dim and bright rooms look alike."""
    tones = torch.log(film + BLACK_LEVELS)
    now = tones[:, -steps:]
    latest, *older = (now - tones[:, -steps - lag : -lag] for lag in LAGS)
    sizes = [change.abs() @ torch.full((3, 1), 1 / 3) for change in older]
    changes = torch.cat([latest, *sizes], 4)
    return torch.cat([0.5 * (now - 4.7), changes / (changes.abs() + HALF_CHANGE)], 4)
