"""This module defines and trains the network that hears how near a voice is."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyroomacoustics
import torch
from scipy import signal
from torch import Tensor, nn
from tqdm import trange

from audio.dictation.voices.nearness import BINS, levels_db
from audio.samples import SAMPLE_RATE
from simulator.common.arrays import Floats
from simulator.common.seeds import random_stream
from simulator.sound.noises import crowd, gain, mix_in, rms
from simulator.taboo.topics import TOPICS
from training.common.fit import export
from training.sound.acoustics import hiss, recoloured, resized, room_response
from training.sound.synthesisers import SYNTHESISERS, SpeechPrompt
from training.sound.talkers import LINES_OF_A_KIND, TRAINING_VOICES, make_talker

_TAKES = {"piper": 160, "flite": 140, "espeak": 40}  # beside Kokoro's
_ROOMS, _TRACED_EVERY, _SITTINGS, _SEATS = 600, 2, 12, 6
_CLIP = round(1.1 * SAMPLE_RATE)
_SITTINGS_A_ROUND, _FRAMES = 8, (32, 32, 44, 44, 60, 60, 100)
_RANGE_DB, _UNIT_DB = 70.0, 6.0
_DIRECT_SAMPLES = 24  # either side of a response's first peak


class NearnessNetwork(nn.Module):
    """Each patch of the spectrogram has a say, and a weight. Most say little."""

    def __init__(self) -> None:
        super().__init__()
        layers: list[nn.Module] = []
        for inputs, outputs, size, stride in (
            (2, 16, (3, 5), (1, 2)),
            (16, 24, (3, 3), (2, 2)),
            (24, 32, (3, 3), (1, 2)),
            (32, 40, (5, 3), (2, 2)),
        ):
            margin = (size[0] // 2, size[1] // 2)
            convolution = nn.Conv2d(inputs, outputs, size, stride, margin, bias=False)
            layers += [convolution, nn.BatchNorm2d(outputs), nn.ReLU()]
        self.patches = nn.Sequential(*layers)
        self.weights = nn.Conv2d(40, 1, 1)
        self.answers = nn.Sequential(nn.Linear(41, 48), nn.ReLU(), nn.Linear(48, 2))

    def forward(self, levels: Tensor) -> tuple[Tensor, Tensor]:
        levels = (levels - levels.amax((1, 2), keepdim=True)).clamp(min=-_RANGE_DB)
        # The second view is the same through any microphone.
        views = torch.stack([levels / 20 + 2, (levels - levels.mean(1, keepdim=True)) / 10], 1)
        patches = self.patches(views.contiguous(memory_format=torch.channels_last))
        weights = self.weights(patches).sigmoid()
        total = weights.sum((2, 3)) + 1e-3
        answers = self.answers(torch.cat([(patches * weights).sum((2, 3)) / total, total.log()], 1))
        return _UNIT_DB * answers[:, 0], 0.5 + 3 * nn.functional.softplus(answers[:, 1])


def prepare_nearness(folder: Path) -> tuple[Tensor, Tensor]:
    """Returns spectrograms and their direct sound in dB, by sitting and seat."""
    kept = folder / "nearness-lessons.pt"
    if not kept.exists():
        takes = _takes()
        rooms = (_sittings(seed, takes) for seed in trange(_ROOMS, desc="rooms", mininterval=30))
        levels, truths = zip(*(sitting for room in rooms for sitting in room), strict=True)
        torch.save((torch.tensor(np.array(levels)), torch.tensor(np.array(truths))), kept)
    examples: tuple[Tensor, Tensor] = torch.load(kept)
    return examples


def nearness_round(
    network: NearnessNetwork, levels: Tensor, truths: Tensor, rng: np.random.Generator
) -> Iterator[Tensor]:
    chosen = torch.tensor(rng.integers(len(levels), size=_SITTINGS_A_ROUND))
    frames = int(rng.choice(_FRAMES))
    first = rng.integers(levels.shape[2] - frames + 1)
    heard = levels[chosen, :, first : first + frames].float().flatten(0, 1)
    direct, spread = (each.view(-1, _SEATS) for each in network(heard))
    errors = direct - truths[chosen]
    # Only differences within one room are used, so an error that all seats share costs little.
    shared = (errors * spread.detach() ** -2).sum(1, True) / (spread.detach() ** -2).sum(1, True)
    own = errors - 0.8 * shared
    yield torch.stack([(own.abs() / spread * 2**0.5 + spread.log()).mean()])


def export_nearness(network: NearnessNetwork, path: Path) -> None:
    inputs = {"levels": torch.zeros(1, 64, BINS)}
    export(network, inputs, ["direct", "spread"], path, any_length={"levels": 1})


def _takes() -> list[Floats]:
    rng = random_stream(0, "nearness takes")
    voices = [make_talker(voice, rng) for voice in range(len(TRAINING_VOICES))]
    takes = [say(n % 2 == 0) for say in voices for n in range(2 * LINES_OF_A_KIND)]
    texts = [text for each in TOPICS["en"] for text in (*each.clues, each.slip, *each.guesses)]
    for synthesiser, count in _TAKES.items():
        takes += [
            SYNTHESISERS[synthesiser](SpeechPrompt(str(text)), rng)
            for text in rng.choice(texts, count)
        ]
    return takes


def _sittings(seed: int, takes: list[Floats]) -> Iterator[tuple[Floats, Floats]]:
    """Yield sittings in one room. Each has one noise, and another voice in every seat."""
    rng = random_stream(seed, "nearness")
    responses = _traced_room(rng) if seed % _TRACED_EVERY else _drawn_room(rng)
    truths = np.array([_direct_db(each) for each in responses], np.float32)
    for _ in range(_SITTINGS):
        noise = hiss(_CLIP, rng) * gain(-rng.uniform(14, 50))
        if rng.random() < 0.2:
            noise += crowd(rng, takes, 5, _CLIP) * gain(-rng.uniform(18, 35))
        clips = (
            _heard(takes, each, rng) * gain(rng.normal(0, 4)) + np.roll(noise, rng.integers(_CLIP))
            for each in responses
        )
        yield np.array([levels_db(each.astype(np.float32)) for each in clips], np.float16), truths


def _heard(takes: list[Floats], response: Floats, rng: np.random.Generator) -> Floats:
    take = takes[rng.integers(len(takes))]
    take = take[rng.integers(max(len(take) - _CLIP, 0) + 1) :][: 2 * _CLIP]
    dry = recoloured(resized(take, rng.uniform(0.85, 1.3), rng), rng, 4)
    clip, start = np.zeros(_CLIP), rng.uniform(-0.3, 0) if len(dry) > _CLIP else rng.uniform(0, 0.3)
    mix_in(clip, signal.fftconvolve(dry / rms(dry), response), round(start * SAMPLE_RATE))
    return clip


def _drawn_room(rng: np.random.Generator) -> list[Floats]:
    echo_s, at_a_metre_db = rng.uniform(0.15, 0.9), rng.uniform(-6, 5)
    return [room_response(echo_s, at_a_metre_db + db, rng) for db in rng.uniform(-8, 11, _SEATS)]


def _traced_room(rng: np.random.Generator) -> list[Floats]:
    size = rng.uniform((3.5, 3.5, 2.3), (9, 8, 3.5))
    absorption, order = pyroomacoustics.inverse_sabine(rng.uniform(0.2, 0.8), size)
    walls = pyroomacoustics.Material(absorption)
    room = pyroomacoustics.ShoeBox(size, SAMPLE_RATE, materials=walls, max_order=min(order, 22))
    microphone = np.array([*rng.uniform(1, size[:2] - 1), rng.uniform(0.75, 1.3)])
    while len(room.sources) < _SEATS:
        way = rng.normal(size=3) * (1, 1, 0.25)
        head = microphone + np.exp(rng.uniform(-1.3, 1)) * way / np.linalg.norm(way)
        if (head > 0.3).all() and (head < size - 0.3).all():
            room.add_source(head)
    room.add_microphone(microphone)
    room.compute_rir()
    return [each / np.linalg.norm(each) for each in room.rir[0]]


def _direct_db(response: Floats) -> float:
    power = np.square(response)
    peak = int(np.argmax(power > 0.2 * power.max()))
    direct = power[: peak + _DIRECT_SAMPLES].sum()
    return float(10 * np.log10(direct / (power.sum() - direct)))
