"""This module defines the keyword network, and one round of its training."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from audio.backends.keywords.network import KNOWN_WORDS, OUTPUTS, STEPS
from training.common.fit import export
from training.ear.corpus import record
from training.ear.examples import FEATURE_STEP, UNASKED, vocabulary, write_examples

MEMBERS, WIDTH, HEADS, BLOCKS, PRINT_WIDTH = 2, 144, 4, 3, 64
BATCH = 128
EXAMPLE_FILES = 280
# Without these it learns the noise of each example by heart: features are dropped, and those of
# another example are added, up to this strong.
_DROPPED_SHARE, _BLURRED_SHARE = 0.3, 0.8
# A print must be this much nearer its own word than any other, which draws its voices together.
_PRINT_MARGIN, _PRINT_SHARPNESS = 0.15, 18.0


class _Block(nn.Module):
    """This attention block knows only how far apart two steps are."""

    def __init__(self) -> None:
        super().__init__()
        self.ask = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH))
        self.answer = nn.Linear(WIDTH, WIDTH)
        self.think = nn.Sequential(
            nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 2 * WIDTH), nn.SiLU(), nn.Linear(2 * WIDTH, WIDTH)
        )
        offsets = torch.arange(1 - STEPS, STEPS)
        middles, reaches = torch.tensor([[1.0, -2, -5, -9], [1.5, 1.5, 3, 6]])[..., None]
        self.nearness = nn.Parameter(-((offsets - middles) / reaches).abs().clamp(max=8) / 4)

    def forward(self, x: Tensor) -> Tensor:
        query, key, value = self.ask(x).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        steps = torch.arange(STEPS)
        nearness = 4 * self.nearness[:, steps - steps[:, None] + STEPS - 1]
        shares = (query @ key.transpose(2, 3) * (WIDTH / HEADS) ** -0.5 + nearness).softmax(3)
        x = x + self.answer((shares @ value).transpose(1, 2).flatten(2))
        return torch.add(x, self.think(x))


class _Member(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.narrow = nn.Linear(features, WIDTH)
        self.pair = nn.Linear(2 * WIDTH, WIDTH)
        self.places = nn.Parameter(torch.zeros(1, STEPS, WIDTH))
        self.blocks = nn.Sequential(*(_Block() for _ in range(BLOCKS)), nn.LayerNorm(WIDTH))
        self.timing = nn.Linear(WIDTH, 3)
        self.naming = nn.Linear(WIDTH, len(KNOWN_WORDS) + 1)
        self.printing = nn.Linear(WIDTH, PRINT_WIDTH)
        # The usual print of each word, which only training needs.
        self.prints_in_training = nn.Parameter(0.05 * torch.randn(PRINT_WIDTH, len(vocabulary())))

    def digest(self, scaled: Tensor) -> Tensor:
        paired = self.pair(self.narrow(scaled).reshape(len(scaled), STEPS, -1))
        digested: Tensor = self.blocks(paired + self.places)
        return digested


class KeywordNetwork(nn.Module):
    """Members learn apart, and so are seldom sure of the same mistake."""

    scale: Tensor

    def __init__(self, scale: Tensor) -> None:
        super().__init__()
        self.register_buffer("scale", scale)
        self.members = [_Member(scale.shape[1]) for _ in range(MEMBERS)]
        self._registered = nn.ModuleList(self.members)

    def forward(self, features: Tensor) -> tuple[Tensor, ...]:
        limit = 127 * FEATURE_STEP
        scaled = ((features - self.scale[0]) / self.scale[1]).clamp(-limit, limit)
        digests = [(member, member.digest(scaled)) for member in self.members]
        ended, speaking, seconds = torch.stack([m.timing(x) for m, x in digests]).mean(0).unbind(2)
        words = torch.stack([m.naming(x) for m, x in digests]).mean(0)
        prints = torch.cat([functional.normalize(m.printing(x), dim=2) for m, x in digests], 2)
        return ended.sigmoid(), speaking.sigmoid(), seconds / 4, words, prints / MEMBERS**0.5


class KeywordExamples:
    def __init__(self, files: Sequence[Path]) -> None:
        self._files = [dict(np.load(file)) for file in files]

    def batch(self, rng: np.random.Generator) -> dict[str, Tensor]:
        files = [self._files[number] for number in rng.integers(len(self._files), size=BATCH)]
        rows = [rng.integers(len(file["labels"])) for file in files]
        return {
            name: torch.from_numpy(np.stack([f[name][r] for f, r in zip(files, rows, strict=True)]))
            for name in files[0]
        }


def prepare_keywords(folder: Path) -> tuple[KeywordExamples, Tensor]:
    """Make the takes and examples that `folder` lacks, and return them with the features' scale."""
    voices, examples = folder / "voices", folder / "lessons"
    record(voices)
    write_examples(voices, examples, range(1, EXAMPLE_FILES + 1))
    scale = torch.from_numpy(np.load(examples / "scale.npy"))
    return KeywordExamples(sorted(examples.glob("lessons-*.npz"))), scale


def keyword_round(
    network: KeywordNetwork, examples: KeywordExamples, rng: np.random.Generator
) -> Iterator[Tensor]:
    return (_losses(member, examples.batch(rng)) for member in network.members)


def _losses(network: _Member, batch: dict[str, Tensor]) -> Tensor:
    x = network.digest(_augmented(batch["features"]))
    ended, speaking, seconds = network.timing(x).unbind(2)
    asked, named = batch["ended"] != UNASKED, batch["labels"] != UNASKED
    labels, words = batch["labels"][named], x[named]
    nearness = functional.normalize(network.printing(words)) @ functional.normalize(
        network.prints_in_training, dim=0
    )
    nearness = nearness - _PRINT_MARGIN * functional.one_hot(labels, nearness.shape[1])
    return torch.stack([
        5 * functional.binary_cross_entropy_with_logits(ended[asked], batch["ended"][asked]),
        0.5 * functional.binary_cross_entropy_with_logits(speaking, batch["speaking"]),
        0.5 * functional.smooth_l1_loss(seconds[named], 4 * batch["seconds"][named], beta=0.1),
        functional.cross_entropy(network.naming(words), labels.clamp(max=len(KNOWN_WORDS))),
        0.25 * functional.cross_entropy(_PRINT_SHARPNESS * nearness, labels),
    ])  # fmt: skip


def _augmented(features: Tensor) -> Tensor:
    count, _, width = features.shape
    # Random signs make noise of the other example, so that its words cannot be heard.
    noise = _BLURRED_SHARE * torch.rand(count, 1, 1) * torch.randn(count, 1, width)
    kept = (torch.rand(count, 1, width) > _DROPPED_SHARE) / (1 - _DROPPED_SHARE)
    own = features.float()
    other = own.roll(1, 0)
    return own.mul_(kept * FEATURE_STEP).addcmul_(other, noise * FEATURE_STEP)


def export_keywords(network: KeywordNetwork, path: Path) -> None:
    example = torch.zeros(1, 2 * STEPS, network.scale.shape[1])
    export(network, {"features": example}, OUTPUTS, path)
