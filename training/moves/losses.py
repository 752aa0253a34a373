"""This module works out the losses of the two spotting networks, and exports them."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from training.common.fit import export
from training.moves.examples import SpottingExample, cut_example
from training.moves.networks import HandNetwork, MoveNetwork, SpottingNetwork
from training.table_clips.clip import ClipLibrary
from vision.table.spotting.moves import DELAY_STEPS, HAND_DELAY_STEPS, HAND_KINDS, MOVE_KINDS
from vision.table.spotting.polar import DIRECTIONS, RINGS
from vision.table.spotting.tones import INPUTS

# Each has its count of examples, and their steps. A race on a special card fills only a short one.
MOVE_BATCHES = ((4, 88), (7, 48))
HAND_STEPS_A_ROUND, HAND_STEPS = 260, 64
# The first answers of an example are about moves that began before it.
UNMARKED_STEPS = 4
# By sector: slap, flip, gather, a hand that is down. For the table: flip, gather.
MOVE_WEIGHTS = torch.tensor((14.0, 4.0, 2.0, 2.0, 1.0, 0.4))
HAND_WEIGHTS = torch.tensor((14.0, 9.0, 1.0))  # slap, flinch, a hand that is down


def move_round(
    network: MoveNetwork, library: ClipLibrary, rng: np.random.Generator
) -> list[Tensor]:
    examples: list[SpottingExample] = []
    count, steps = MOVE_BATCHES[rng.integers(len(MOVE_BATCHES))]
    while len(examples) < count:
        example = cut_example(library.draw(rng), MOVE_KINDS, DELAY_STEPS, steps, rng)
        if len(example.pictures) == steps:
            examples.append(example)
    pictures, by_sector, by_table = map(
        torch.from_numpy, map(np.stack, zip(*examples, strict=True))
    )
    sector_logits, table_logits, *_ = network.watch(pictures)
    marked = DELAY_STEPS + UNMARKED_STEPS
    sector_loss = _excess_entropy(sector_logits, by_sector)[:, :, marked:].mean((0, 2, 3))
    table_loss = _excess_entropy(table_logits, by_table[..., 1:])[:, marked:].mean((0, 1))
    return [torch.cat([sector_loss, table_loss]) * MOVE_WEIGHTS]


def hand_round(
    network: HandNetwork, library: ClipLibrary, rng: np.random.Generator
) -> Iterator[Tensor]:
    """Take one example at a time, as their lengths differ. So the norms keep what they learnt."""
    network.eval()
    steps = 0
    while steps < HAND_STEPS_A_ROUND:
        example = cut_example(library.draw(rng), HAND_KINDS, HAND_DELAY_STEPS, HAND_STEPS, rng)
        steps += len(example.pictures)
        pictures, answers = torch.from_numpy(example.pictures), torch.from_numpy(example.by_sector)
        logits, *_ = network.watch(pictures[None])
        excess = _excess_entropy(logits[0], answers)[:, HAND_DELAY_STEPS + UNMARKED_STEPS :]
        yield excess.mean(2).sum(1) * HAND_WEIGHTS / HAND_STEPS_A_ROUND


def export_spotting_network(network: SpottingNetwork, path: Path) -> None:
    """Save as ONNX that takes any number of steps a call, and hands back its state."""
    tones = {name: torch.zeros(1, 1, 3, DIRECTIONS, RINGS) for name in INPUTS}
    states = {f"past_{layer}": past for layer, past in enumerate(network.fresh_state(1))}
    answers = ["by_sector", "by_table"][: 1 + isinstance(network, MoveNetwork)]
    outputs = [*answers, *(f"next_{name}" for name in states)]
    export(network, tones | states, outputs, path, dict.fromkeys(tones, 1))


def _excess_entropy(logits: Tensor, answers: Tensor) -> Tensor:
    """Returns the cross-entropy, less what a perfect answer would leave of it."""
    floor = torch.special.entr(answers) + torch.special.entr(1 - answers)
    excess: Tensor = binary_cross_entropy_with_logits(logits, answers, reduction="none")
    return excess.sub(floor)
