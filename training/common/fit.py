"""These functions train a network, save it for the referee, and read a saved one back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from tqdm import trange

from training.common.optimiser import Optimiser

WARM_UP_ROUNDS = 40
ROUNDS_A_CHECKPOINT = 100
# Ends the name of weights that no output depends on, and that an export therefore lacks.
TRAINING_ONLY = "_in_training"

# The weighted losses of each batch in one round.
Round = Callable[[np.random.Generator], Iterable[Tensor]]


def fit(network: nn.Module, losses: Round, rounds: int, peak_rate: float, checkpoint: Path) -> None:
    """Train `network`, going on from `checkpoint` if that exists."""
    optimiser, first = Optimiser(network), 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        first = saved["done"]
    rng = np.random.default_rng(first)
    progress = trange(first, rounds, desc=checkpoint.stem, mininterval=30)
    usual = torch.zeros(())
    for done in progress:
        network.zero_grad()
        total = torch.zeros(())
        for batch in losses(rng):
            torch.autograd.backward(batch.sum())
            total = total + batch.detach()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        warm_up = min((done - first + 1) / WARM_UP_ROUNDS, 1)
        optimiser.step(peak_rate * warm_up * min(1, 1.5 * (1 - done / rounds)))
        usual = usual + (total - usual) / min(done - first + 1, 100)
        progress.set_postfix(losses=usual.numpy().round(3), refresh=False)
        if (done + 1) % ROUNDS_A_CHECKPOINT == 0:
            partial = checkpoint.with_suffix(".part")
            torch.save({"network": network.state_dict(), "done": done + 1}, partial)
            partial.replace(checkpoint)
    network.eval()


def export(
    network: nn.Module,
    inputs: Mapping[str, Tensor],
    outputs: Sequence[str],
    path: Path,
    any_length: Mapping[str, int] | None = None,
) -> None:
    """Save as ONNX with no constants folded, so that `load` finds every weight by its name.

    `any_length` names inputs, and the axis along which each may have any length.
    """
    torch.onnx.export(
        network.eval(),
        tuple(each.contiguous() for each in inputs.values()),
        path,
        input_names=list(inputs),
        output_names=outputs,
        dynamic_axes={name: {axis: "length"} for name, axis in (any_length or {}).items()},
        do_constant_folding=False,
        dynamo=False,
    )


def load(network: nn.Module, path: Path) -> None:
    saved = {each.name: each for each in onnx.load(path).graph.initializer}
    for name, weights in network.state_dict().items():
        if weights.is_floating_point() and not name.endswith(TRAINING_ONLY):
            weights.copy_(torch.tensor(onnx.numpy_helper.to_array(saved[name])))
