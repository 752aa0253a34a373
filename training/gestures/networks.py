"""These networks watch one player. They follow motion in place, reduce it, and follow it again.

They look only backwards, and are taught to answer for a frame some steps ago.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.players.body_input import CROP_M, JOINTS, SIGNS_A_JOINT
from vision.players.gesture_spotter import BODY_ANSWERS
from vision.players.motion import CELLS, PLANES

LOCAL_WIDTH, LOCAL_CELLS, WIDTH = 32, CELLS // 4, 96
LOCAL_DILATIONS, DILATIONS = (1, 2), (1, 2, 4, 8, 6)
HAND_SPREAD_M = 0.07
SIGN_GAINS = torch.tensor([5.0, 5, 5, 5, 3, 1, 1])


def _halving(before: int, after: int, kernel: int) -> nn.Module:
    convolve = nn.Conv2d(before, after, kernel, 2, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolve, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class _TimeMixer(nn.Module):
    """This layer mixes three moments. Tensors are (clips, steps, places, width)."""

    def __init__(self, width: int, dilation: int) -> None:
        super().__init__()
        self.width, self.dilation = width, dilation
        self.mix, self.norm = nn.Linear(3 * width, width, bias=False), nn.LayerNorm(width)

    def forward(self, x: Tensor, past: Tensor) -> tuple[Tensor, Tensor]:
        moments, steps = torch.cat([past, x], 1), x.shape[1]
        three = torch.cat([moments.narrow(1, n * self.dilation, steps) for n in range(3)], 3)
        return x + functional.relu(self.norm(self.mix(three))), moments[:, steps:]


class _GestureNetwork(nn.Module):
    def __init__(self, guides: int, facts: int, answers: int) -> None:
        super().__init__()
        self.reduce = nn.Sequential(_halving(PLANES + guides, 16, 2), _halving(16, LOCAL_WIDTH, 4))
        self.in_place = nn.ModuleList(_TimeMixer(LOCAL_WIDTH, step) for step in LOCAL_DILATIONS)
        self.looks = nn.Parameter(0.1 * torch.randn(8, LOCAL_CELLS**2))
        self.attend = nn.Linear(LOCAL_WIDTH, len(self.looks))
        gathered = (len(self.looks) + guides) * LOCAL_WIDTH + 2 * len(self.looks)
        self.gather = nn.Linear(gathered + facts, WIDTH)
        self.norm, self.dropout = nn.LayerNorm(WIDTH), nn.Dropout(0.1)
        self.memories = nn.ModuleList(_TimeMixer(WIDTH, step) for step in DILATIONS)
        self.answer = nn.Linear(WIDTH, answers)
        steps = torch.linspace(-1, 1, LOCAL_CELLS)
        self.places: Tensor
        self.register_buffer("places", torch.cartesian_prod(steps, steps), persistent=False)
        with torch.no_grad():  # start by expecting nothing to happen
            self.answer.weight *= 0.1
            self.answer.bias.fill_(-3)

    def follow(
        self, motion: Tensor, guides: Tensor, facts: Tensor, pasts: tuple[Tensor, ...]
    ) -> tuple[Tensor, ...]:
        """`motion` and `guides` are (clips, steps, rows, columns, planes).

        Returns the answers' logits, and then the `pasts` for the next call.
        """
        clips, steps = motion.shape[:2]
        planes = torch.cat([motion, guides], 4).flatten(0, 1).permute(0, 3, 1, 2)
        x = self.reduce(planes).permute(0, 2, 3, 1).reshape(clips, steps, -1, LOCAL_WIDTH)
        kept = []
        for memory, past in zip(self.in_place, pasts, strict=False):
            x, past = memory(x, past)
            kept.append(past)
        looks = (self.attend(x).transpose(2, 3) + 10 * self.looks).softmax(3)
        guided = functional.avg_pool2d(planes[:, PLANES:], CELLS // LOCAL_CELLS)
        guided = guided.reshape(clips, steps, -1, LOCAL_CELLS**2)
        guided = guided / (guided.sum(3, keepdim=True) + 0.1)
        seen = [(torch.cat([looks, guided], 2) @ x).flatten(2), (looks @ self.places).flatten(2)]
        x = functional.relu(self.norm(self.gather(self.dropout(torch.cat([*seen, facts], 2)))))
        x = x[:, :, None]
        for memory, past in zip(self.memories, pasts[len(kept) :], strict=True):
            x, past = memory(x, past)
            kept.append(past)
        return self.answer(self.dropout(x[:, :, 0])), *kept

    def fresh_state(self, clips: int) -> list[Tensor]:
        local = [(2 * step, LOCAL_CELLS**2, LOCAL_WIDTH) for step in LOCAL_DILATIONS]
        shapes = [*local, *((2 * step, 1, WIDTH) for step in DILATIONS)]
        return [torch.zeros(clips, *shape) for shape in shapes]


class BodyNetwork(_GestureNetwork):
    """After BODY_ANSWERS come the places of both palms, which only speed its learning."""

    def __init__(self) -> None:
        super().__init__(2, 64, len(BODY_ANSWERS) + 4)
        self.posture = nn.Sequential(nn.Linear(len(JOINTS) * SIGNS_A_JOINT, 64), nn.ReLU())

    def forward(self, motion: Tensor, signs: Tensor, *pasts: Tensor) -> tuple[Tensor, ...]:
        hands = (signs[:, :, -4:-2, :2] + signs[:, :, -2:, :2]) / 2
        cells = (torch.arange(CELLS) + 0.5 - CELLS / 2) * CROP_M / CELLS
        near = torch.exp(-0.5 * ((hands[..., None] - cells) / HAND_SPREAD_M) ** 2)
        guides = (near[..., 1, :, None] * near[..., 0, None, :]).permute(0, 1, 3, 4, 2)
        return self.follow(motion, guides, self.posture((signs * SIGN_GAINS).flatten(2)), pasts)


class KnockNetwork(_GestureNetwork):
    """Its `signs` say which cells are in the picture."""

    def __init__(self) -> None:
        super().__init__(1, 1, 1)

    def forward(self, motion: Tensor, signs: Tensor, *pasts: Tensor) -> tuple[Tensor, ...]:
        return self.follow(motion, signs[..., None], signs.mean((2, 3))[..., None], pasts)
