"""This module defines and trains the network that outlines the top card of a pile."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import trange

from simulator.common.arrays import Pixels
from training.common.fit import export
from training.top_card.pile_pictures import draw_pile
from vision.cards.top_card import VIEW_PX

PILES, BATCH = 24_000, 32


def _layer(before: int, after: int, stride: int = 1) -> nn.Module:
    convolve = nn.Conv2d(before, after, 2 + stride, stride, 1, bias=False)
    return nn.Sequential(convolve, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class TopCardNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 12, 2), _layer(12, 24, 2))
        self.middle = nn.Sequential(_layer(24, 32, 2), _layer(32, 32))
        self.coarse = nn.Sequential(
            _layer(32, 48, 2), _layer(48, 48), _layer(48, 48), _layer(48, 32)
        )
        self.middle_again = nn.Sequential(_layer(32, 32), _layer(32, 24))
        self.answer = nn.Sequential(_layer(24, 16), nn.Conv2d(16, 1, 3, padding=1))

    def forward(self, pictures: Tensor) -> Tensor:
        """Take (pictures, rows, columns, BGR), and return the logits of each one's mask."""
        tones = torch.log(pictures.permute(0, 3, 1, 2) + 25)
        fine = self.fine(tones - tones.mean((2, 3), keepdim=True))
        middle = self.middle(fine)
        middle = self.middle_again(middle + _doubled(self.coarse(middle)))
        logits: Tensor = self.answer(fine + _doubled(middle))
        return logits[:, 0]


def make_piles(folder: Path) -> tuple[Pixels, Pixels]:
    """Returns pictures of piles and their masks, which are kept in `folder`."""
    if not (path := folder / "piles.npz").exists():
        rng = np.random.default_rng(0)
        piles = [draw_pile(rng) for _ in trange(PILES, desc="piles", mininterval=30)]
        np.savez(path, *map(np.array, zip(*piles, strict=True)))
    with np.load(path) as saved:
        return saved["arr_0"], saved["arr_1"]


def top_card_round(
    network: TopCardNetwork, pictures: Pixels, masks: Pixels, rng: np.random.Generator
) -> list[Tensor]:
    """Each batch is turned, mirrored and recoloured as a whole."""
    chosen, turns, way = (
        rng.integers(len(masks), size=BATCH),
        rng.integers(4),
        rng.choice([-1, 1]),
    )
    shown, wanted = (
        torch.from_numpy(np.rot90(each[chosen], int(turns), (1, 2))[:, ::way].astype(np.float32))
        for each in (pictures, masks)
    )
    shown = shown[..., rng.permutation(3).tolist()] * (0.4 + 0.7 * torch.rand(BATCH, 1, 1, 1))
    shown += 4 * torch.rand(BATCH, 1, 1, 1) * torch.randn(1, VIEW_PX, VIEW_PX, 3)
    logits = network(shown.clamp(0, 255))
    return [functional.binary_cross_entropy_with_logits(logits, wanted / 255)]


def export_top_card(network: TopCardNetwork, path: Path) -> None:
    export(network, {"picture": torch.zeros(1, VIEW_PX, VIEW_PX, 3)}, ["mask"], path)


def _doubled(x: Tensor) -> Tensor:
    doubled: Tensor = functional.interpolate(x, scale_factor=2)
    return doubled
