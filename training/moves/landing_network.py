"""This module defines and trains the network that times one landing from its corridor."""

import functools
import math
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.common.fit import export
from training.moves.landing_examples import LandingExample, cut_landings
from training.moves.networks import features, tones
from training.table_clips.clip import ClipLibrary
from vision.table.slaps.corridor import BREADTH_PX, LENGTH_PX, SLOTS
from vision.table.slaps.stopwatch import VIEWS

LANDINGS_A_ROUND = 96
PAIRS, PAIR_WIDTH, WIDTH, SUMMARY = len(SLOTS) - 1, 16, 56, 160
# Errors are taken to follow Student's t, so that a few hopeless landings do not blunt the rest.
FREEDOM = 5.0
LEAST_SPREAD_STEPS = 0.02
ANSWERS = ("t", "spread", "lever", "covered", "landed", "right", "twin", "twin_t", "twin_spread")
# Of the losses: timing, cover, side, twin, the twin's timing, and whether it landed.
WEIGHTS = torch.tensor((1.0, 1.0, 1.5, 4.0, 1.0, 2.5))


def _convolution(before: int, after: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(before, after, 3, stride, 1, bias=False), nn.BatchNorm2d(after), nn.ReLU(True)
    )


class LandingNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.pair = nn.Conv2d(8, PAIR_WIDTH, 4, 2, 1)
        self.pair_timing = nn.Linear(2, PAIR_WIDTH, bias=False)
        self.merge = nn.Sequential(
            nn.Conv2d(PAIRS * PAIR_WIDTH, 48, 1, bias=False),
            nn.BatchNorm2d(48),
            nn.ReLU(True),
            _convolution(48, WIDTH, 2),
        )
        self.blocks = nn.ModuleList(_convolution(WIDTH, WIDTH) for _ in range(2))
        self.shrink = _convolution(WIDTH, 64, 2)
        self.last_block = _convolution(64, 64)
        cells = math.ceil(LENGTH_PX / 8) * math.ceil(BREADTH_PX / 8)
        self.summary = nn.Linear(64 * cells, SUMMARY, bias=False)
        self.norm = nn.BatchNorm1d(SUMMARY)
        self.answer = nn.Sequential(
            nn.Linear(SUMMARY + len(SLOTS), SUMMARY), nn.ReLU(), nn.Linear(SUMMARY, len(ANSWERS))
        )
        with torch.no_grad():
            self.get_parameter("answer.2.weight").mul_(0.1)

    def forward(self, corridors: Tensor, lateness: Tensor) -> tuple[Tensor, ...]:
        """`corridors` are (landings, slots, breadth, length, BGR). Times are in steps.

        Returns the time from the middle slot and its spread; how many spans along the arm that
        time was read; the logits that the hand is then covered, that it landed at all, that it is
        a right hand, and that a twin landed along it; and that twin's time and spread.
        """
        film = tones(corridors)
        x = features(film[:, :-1], film[:, 1:], film[:, :1], film[:, -1:])
        timing = torch.stack([lateness[:, :-1], lateness[:, 1:]], 2).flatten(0, 1)
        x = functional.relu(self.pair(x) + self.pair_timing(timing)[..., None, None])
        x = self.merge(x.reshape(-1, PAIRS * PAIR_WIDTH, BREADTH_PX // 2, LENGTH_PX // 2))
        for block in self.blocks:
            x = x + block(x)
        x = self.shrink(x)
        x = functional.relu(self.norm(self.summary((x + self.last_block(x)).flatten(1))))
        answers = self.answer(torch.cat([x, lateness], 1)).unbind(1)
        t, spread, lever, *logits, twin_t, twin_spread = answers
        return t, _spread(spread), 1 + lever, *logits, twin_t, _spread(twin_spread + 1)


def _spread(answer: Tensor) -> Tensor:
    return LEAST_SPREAD_STEPS + torch.exp(answer - 1)


def landing_round(
    network: LandingNetwork, library: ClipLibrary, rng: np.random.Generator
) -> list[Tensor]:
    landings: list[LandingExample] = []
    while len(landings) < LANDINGS_A_ROUND:
        landings += cut_landings(library.draw(rng), rng)
    corridors, lateness, true_t, skew, is_covered, has_landed, is_right, has_twin, twin_at = (
        torch.from_numpy(np.array(part[:LANDINGS_A_ROUND], np.float32))
        for part in zip(*landings, strict=True)
    )
    t, spread, lever, covered, landed, right, twin, twin_t, twin_spread = network(
        corridors, lateness
    )
    entropy = functools.partial(functional.binary_cross_entropy_with_logits, reduction="none")
    losses = [
        _student_loss(t + lever * skew - true_t, spread),
        entropy(covered, is_covered),
        entropy(right, is_right),
        entropy(twin, has_twin),
        has_twin * _student_loss(twin_t - twin_at, twin_spread),
    ]
    of_landed = (torch.stack(losses) * has_landed).sum(1) / has_landed.sum().clamp(min=1)
    return [WEIGHTS * torch.cat([of_landed, entropy(landed, has_landed).mean()[None]])]


def _student_loss(miss: Tensor, spread: Tensor) -> Tensor:
    return spread.log() + (FREEDOM + 1) / 2 * torch.log1p((miss / spread) ** 2 / FREEDOM)


def export_landing_network(network: LandingNetwork, path: Path) -> None:
    inputs = {
        "corridors": torch.zeros(VIEWS, len(SLOTS), BREADTH_PX, LENGTH_PX, 3),
        "lateness": torch.zeros(VIEWS, len(SLOTS)),
    }
    export(network, inputs, ANSWERS, path)
