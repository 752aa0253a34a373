"""The optimiser uses Muon for the hidden layers, and AdamW for the rest.

Muon makes every direction of a layer's step equally long, so rare moves such as slaps are learnt
as soon as common ones. PyTorch's own takes no convolutions.
"""

import math

import torch

MOMENTUM = 0.9
DECAY = 0.1
ADAM_STEP = 0.2  # the usual size of Adam's step, so that one rate suits both
_FEWEST_OUTPUTS = 12  # the layers that give answers have fewer


class Optimiser:
    def __init__(self, network: torch.nn.Module) -> None:
        self._momenta = {
            weights: torch.zeros_like(weights)
            for weights in network.parameters()
            if weights.ndim > 1 and len(weights) >= _FEWEST_OUTPUTS
        }
        others = [weights for weights in network.parameters() if weights not in self._momenta]
        self._adam = torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.0)

    def step(self, rate: float) -> None:
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        with torch.no_grad():
            for weights, momentum in self._momenta.items():
                assert weights.grad is not None
                momentum.lerp_(weights.grad, 1 - MOMENTUM)
                slope = weights.grad.lerp(momentum, MOMENTUM).flatten(1)
                squares, axes = torch.linalg.eigh(slope @ slope.T)
                sizes = squares.clamp(min=0).sqrt()
                # Directions with next to no slope are noise, and stay short.
                even = (axes / (sizes + 0.01 * sizes[-1] + 1e-12)) @ axes.T @ slope
                weights.mul_(1 - rate * DECAY)
                weights.sub_(rate * ADAM_STEP * math.sqrt(max(slope.shape)) * even.view_as(weights))
