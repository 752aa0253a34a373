"""The finder outlines the waiting hand that a slap set off from, and the checker looks back at it.

Both see mostly how the picture changes, so that little depends on how a simulated hand looks.
"""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.common.fit import export
from vision.waiting.approach import FINDER_MOMENTS_S, LENGTH_PX, WIDTH_PX

_HALF_CHANGE = 0.1  # So many natural logarithms give half of the strongest signal.


def _layer(before: int, after: int, stride: int = 1) -> nn.Module:
    convolve = nn.Conv2d(before, after, 2 + stride, stride, 1, bias=False)
    return nn.Sequential(convolve, nn.BatchNorm2d(after), nn.ReLU())


def _change(now: Tensor, before: Tensor) -> Tensor:
    change = now - before
    return change / (change.abs() + _HALF_CHANGE)


def _doubled(x: Tensor) -> Tensor:
    doubled: Tensor = functional.interpolate(x, scale_factor=2.0)
    return doubled


def _pooled(x: Tensor, outline: Tensor) -> Tensor:
    """Returns the strongest of each feature, and its mean within the outline."""
    within = (x * outline).sum((2, 3)) / (outline.sum((2, 3)) + 0.5)
    return torch.cat([x.amax((2, 3)), within], 1)


def _answer(before: int) -> nn.Module:
    return nn.Sequential(nn.Linear(before, 32), nn.ReLU(), nn.Linear(32, 1))


class WaitingHandFinder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3 * len(FINDER_MOMENTS_S) + 1, 24, 2), _layer(24, 24))
        self.middle = nn.Sequential(_layer(24, 40, 2), _layer(40, 40))
        self.coarse = nn.Sequential(_layer(40, 56, 2), _layer(56, 56), _layer(56, 40))
        self.middle_again, self.fine_again = _layer(40, 24), _layer(24, 16)
        self.outline, self.is_there = nn.Conv2d(16, 1, 1), _answer(2 * 16 + 40)
        nn.init.constant_(self.get_parameter("outline.bias"), -4)  # Most of the table is no hand.

    def forward(self, tones: Tensor, shown: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the logits of the hand's outline, at half the size, and that it is waiting."""
        changes = _change(tones[:, 1:], tones[:, :1]).flatten(1, 2)
        x = torch.cat([tones[:, 0], changes, shown], 1)
        fine = self.fine(x.contiguous(memory_format=torch.channels_last))
        middle = self.middle(fine)
        coarse = self.coarse(middle)
        x = self.fine_again(fine + _doubled(self.middle_again(middle + _doubled(coarse))))
        outline = self.outline(x)
        pooled = torch.cat([_pooled(x, outline.sigmoid().detach()), coarse.amax((2, 3))], 1)
        return outline, self.is_there(pooled)[:, 0]


class WaitingHandChecker(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.reduce = nn.Sequential(_layer(11, 16, 2), _layer(16, 32, 2), _layer(32, 32))
        self.widen = nn.Sequential(_layer(32, 32), _layer(32, 32))
        self.is_waiting = _answer(2 * 32)

    def forward(self, tones: Tensor, shown: Tensor, outline: Tensor) -> Tensor:
        """`tones` has the picture with the outlined hand, another, and the one just before that.

        Returns the logit that the same hand is in sight in the other, and is making no gesture.
        """
        found, now, before = tones[:, 0], tones[:, 1], tones[:, 2]
        planes = [now, _change(now, found), _change(now, before), shown, _doubled(outline)]
        x = self.reduce(torch.cat(planes, 1).contiguous(memory_format=torch.channels_last))
        logits: Tensor = self.is_waiting(
            _pooled(x + self.widen(x), functional.avg_pool2d(outline, 2))
        )
        return logits[:, 0]


def export_finder(finder: WaitingHandFinder, path: Path) -> None:
    inputs = {"tones": _planes(len(FINDER_MOMENTS_S), 3), "shown": _planes(1)}
    export(finder, inputs, ["outline", "is_there"], path)


def export_checker(checker: WaitingHandChecker, path: Path) -> None:
    inputs = {"tones": _planes(3, 3), "shown": _planes(1), "outline": _planes(1)[..., ::2, ::2]}
    export(checker, inputs, ["is_waiting"], path, dict.fromkeys(inputs, 0))


def _planes(*counts: int) -> Tensor:
    return torch.zeros(1, *counts, LENGTH_PX, WIDTH_PX)
