"""Trains the network on lessons, and saves it for the referee."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from tqdm import trange

from training.clips import load_clip
from training.lessons import cut_lesson
from training.network import LAYERS, MoveNetwork, fresh_state
from training.optimiser import Optimiser
from vision.moves import DELAY_STEPS
from vision.polar import DIRECTIONS, RINGS

LESSONS_A_ROUND = 4
PEAK_RATE = 5e-3
WARM_UP_ROUNDS = 30
ROUNDS_A_CHECKPOINT = 100
# The first answers of a lesson are about moves that began before it.
UNMARKED_STEPS = DELAY_STEPS + 4
# By sector: slap, flip, gather, a hand that is down. For the table: flip, gather.
WEIGHTS = (14.0, 4.0, 2.0, 2.0, 1.0, 0.4)


def fit(
    network: MoveNetwork,
    sources: Sequence[Sequence[Path]],
    rounds: int,
    seed: int,
    checkpoint: Path,
) -> None:
    """Goes on from `checkpoint` if that exists. Each source gives an equal share of the lessons."""
    optimiser, first = Optimiser(network), 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        first = saved["done"]
    rng = np.random.default_rng([seed, first])
    network.train()
    progress = trange(first, rounds, desc="Training", mininterval=30)
    usual = np.zeros(len(WEIGHTS))
    for done in progress:
        chosen = (sources[place % len(sources)] for place in range(LESSONS_A_ROUND))
        lessons = [
            cut_lesson(load_clip(clips[int(rng.integers(len(clips)))]), rng) for clips in chosen
        ]
        losses = _losses(
            network, *(torch.from_numpy(np.stack(part)) for part in zip(*lessons, strict=True))
        )
        network.zero_grad()
        torch.autograd.backward(losses @ torch.tensor(WEIGHTS))
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        warmth = min((done - first + 1) / WARM_UP_ROUNDS, 1)
        optimiser.step(PEAK_RATE * warmth * min(1, 1.5 * (1 - done / rounds)))
        usual += (losses.detach().numpy() * WEIGHTS - usual) / min(done - first + 1, 100)
        progress.set_postfix(losses=usual.round(3), refresh=False)
        if (done + 1) % ROUNDS_A_CHECKPOINT == 0:
            partial = checkpoint.with_suffix(".part")
            torch.save({"network": network.state_dict(), "done": done + 1}, partial)
            partial.replace(checkpoint)
    network.eval()


def _losses(network: MoveNetwork, pictures: Tensor, by_sector: Tensor, by_table: Tensor) -> Tensor:
    sector_logits, table_logits, *_ = network(pictures, *fresh_state(pictures[:, 0]))
    sector_loss = _excess(sector_logits, by_sector)[:, :, UNMARKED_STEPS:].mean((0, 2, 3))
    table_loss = _excess(table_logits, by_table)[:, UNMARKED_STEPS:].mean((0, 1))
    return torch.cat([sector_loss, table_loss])


def _excess(logits: Tensor, answers: Tensor) -> Tensor:
    """The cross-entropy, less what a perfect answer would leave of it."""
    floor = torch.special.entr(answers) + torch.special.entr(1 - answers)
    excess: Tensor = binary_cross_entropy_with_logits(logits, answers, reduction="none")
    return excess.sub(floor)


def new_network(seed: int) -> MoveNetwork:
    torch.manual_seed(seed)
    network = MoveNetwork()
    with torch.no_grad():  # start by expecting nothing to happen
        network.by_sector.weight *= 0.1
        network.by_sector.get_parameter("bias").fill_(-5)
        network.get_parameter("by_table.2.weight").mul_(0.1)
        network.get_parameter("by_table.2.bias").fill_(-3)
    return network


def export(network: MoveNetwork, path: Path) -> None:
    """As ONNX that takes one picture a call, and hands back its state for the next."""
    picture = torch.zeros(1, 1, DIRECTIONS, RINGS, 3)
    states = ["earlier", *(f"past_{layer}" for layer in range(len(LAYERS)))]
    torch.onnx.export(
        network.eval(),
        (picture, *(state.contiguous() for state in fresh_state(picture[:, 0]))),
        path,
        input_names=["picture", *states],
        output_names=["by_sector", "by_table", *(f"next_{state}" for state in states)],
        dynamo=False,
    )
