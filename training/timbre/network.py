"""This module defines the network that hears a voice's timbre, and its loss."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from audio.dictation.voices.timbre import BANDS
from training.common.fit import export
from training.timbre.examples import TALKERS, WORDS, TimbreLessons, sitting

_WIDTH, _SIZE = 128, 48
_RANGE = 1e-6  # What is this far below the loudest cell is left out.
_SHARPNESS, _MARGIN, _EVEN = 10.0, 0.05, 0.4


class TimbreNetwork(nn.Module):
    """Each moment of the clip has a say, and a weight."""

    def __init__(self) -> None:
        super().__init__()
        layers: list[nn.Module] = []
        for inputs, outputs, size, stride in (
            (2, 16, 5, 2),
            (16, 32, 3, (1, 2)),
            (32, 32, 3, (1, 2)),
        ):
            convolution = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
            layers += [convolution, nn.BatchNorm2d(outputs), nn.ReLU()]
        self.patches = nn.Sequential(*layers)
        self.moments = _layer(32 * BANDS // 8, 1)
        self.contexts = nn.ModuleList([_layer(_WIDTH, 3), _layer(_WIDTH, 3, 2)])
        self.weights = nn.Conv1d(_WIDTH, _WIDTH, 1)
        self.answer = nn.Sequential(nn.BatchNorm1d(_WIDTH), nn.Linear(_WIDTH, _SIZE))

    def forward(self, powers: Tensor) -> Tensor:
        levels = (powers / (powers.amax((1, 2), keepdim=True) + 1e-20) + _RANGE).log()
        # The second view shows the harmonics, whatever the frame's level.
        views = torch.stack([levels / 4 + 2, (levels - levels.mean(2, keepdim=True)) / 2], 1)
        patches = self.patches(views.contiguous(memory_format=torch.channels_last))
        moments = self.moments(patches.transpose(2, 3).flatten(1, 2))
        for context in self.contexts:
            moments = moments + context(moments)
        pooled = (moments * self.weights(moments).softmax(2)).sum(2)
        return functional.normalize(self.answer(pooled))


def timbre_round(
    network: TimbreNetwork, lessons: TimbreLessons, rng: np.random.Generator
) -> Iterator[Tensor]:
    """Each word is to be nearer to its talker's other words than to anyone else's."""
    timbres = network(sitting(lessons, rng).flatten(0, 1)).view(TALKERS, WORDS, -1)
    others = functional.normalize(timbres.sum(1, keepdim=True) - timbres, dim=2)
    likenesses = torch.einsum("awd,bwd->wab", timbres, others) - _MARGIN * torch.eye(TALKERS)
    truth = torch.arange(TALKERS).repeat(WORDS)
    ranking = functional.cross_entropy(_SHARPNESS * likenesses.flatten(0, 1), truth)
    # One limit is to part the same voice from another, whatever the microphone and the noise.
    beyond, is_same = _SHARPNESS * (likenesses - _EVEN), torch.eye(TALKERS).bool()
    misses = functional.softplus(-beyond[:, is_same]).mean()
    yield torch.stack([ranking / 2, misses, functional.softplus(beyond[:, ~is_same]).mean()])


def export_timbre(network: TimbreNetwork, path: Path) -> None:
    export(network, {"powers": torch.ones(1, 64, BANDS)}, ["timbre"], path, {"powers": 1})


def _layer(inputs: int, size: int, dilation: int = 1) -> nn.Module:
    margin = size // 2 * dilation
    convolution = nn.Conv1d(inputs, _WIDTH, size, padding=margin, dilation=dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm1d(_WIDTH), nn.ReLU())
