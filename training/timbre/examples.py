"""Recorded talkers are put into rooms here, and heard together through one microphone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from audio.dictation.voices.timbre import BANDS, band_powers
from audio.samples import SAMPLE_RATE
from simulator.common.arrays import Floats
from simulator.sound.noises import crowd, gain, rms
from simulator.taboo.delivery import with_effort
from simulator.taboo.phrases import Phrase
from training.sound.acoustics import hiss, in_room, resized
from training.timbre.recordings import recorded_talkers

TALKERS, WORDS = 24, 4  # A round has so many talkers, and so many words of each.
_SIZES = (0.8, 0.9, 1.0, 1.12, 1.26)  # Played at another speed, a talker is someone else.
_TALK_S, _PIECE = 110.0, 2 * SAMPLE_RATE
_FRAMES = (30, 30, 40, 40, 50, 60, 80, 110)
_NOISES, _NOISE_SAMPLES = 60, 4 * SAMPLE_RATE
_EXCITED_SHARE = 0.4
_TAIL = SAMPLE_RATE // 12


@dataclass(frozen=True)
class TimbreLessons:
    """`talk` holds spectrograms in dB, by person and size. `weights` are people's shares."""

    talk: list[list[Tensor]]
    weights: Tensor
    noises: Tensor


def prepare_timbre(folder: Path) -> TimbreLessons:
    kept = folder / "timbre-lessons.pt"
    if not kept.exists():
        rng, people = np.random.default_rng(0), recorded_talkers()
        talk = [
            [_in_db(_heard(takes, size, rng)) for size in _SIZES]
            for takes in tqdm(people, desc="talkers", mininterval=30)
        ]
        weights = torch.tensor([sum(map(len, takes)) ** 0.5 for takes in people])
        chatter = [take for takes in people for take in takes[:8]]
        noises = [
            hiss(_NOISE_SAMPLES, rng) if number % 3 else crowd(rng, chatter, 6, _NOISE_SAMPLES)
            for number in range(_NOISES)
        ]
        spectra = torch.stack([_in_db([each / rms(each)]) for each in noises])
        torch.save(vars(TimbreLessons(talk, weights, spectra)), kept)
    return TimbreLessons(**torch.load(kept))


def sitting(lessons: TimbreLessons, rng: np.random.Generator) -> Tensor:
    """Returns band powers by talker, word, frame and band. All share one noise and microphone."""
    frames, weights = int(rng.choice(_FRAMES)), lessons.weights.double().numpy()
    people = rng.choice(len(weights), TALKERS // 2, replace=False, p=weights / weights.sum())
    pairs = [(0, 2), (1, 3), (2, 4), (0, 3), (1, 4)]
    voices = [lessons.talk[n][size] for n in people for size in pairs[rng.integers(len(pairs))]]
    talk = torch.stack([_crop(each, frames, rng) for each in voices for _ in range(WORDS)])
    talk = 10 ** ((talk.view(TALKERS, WORDS, frames, BANDS) + _colours((TALKERS, WORDS), 2.2)) / 10)
    noise = lessons.noises[rng.integers(len(lessons.noises))]
    noises = torch.stack([_crop(noise, frames, rng) for _ in range(TALKERS * WORDS)])
    noises = noises.view_as(talk) - rng.uniform(8, 40) + 6 * torch.randn(TALKERS, WORDS, 1, 1)
    powers = (talk + 10 ** (noises / 10)) * 10 ** (_colours((1, 1), 4.0) / 10)
    if rng.random() < 0.25:  # A cheap microphone or a telephone loses both ends.
        bands = torch.arange(BANDS)
        lost = (rng.uniform(0, 8) - bands).clamp(min=0) + (bands - rng.uniform(56, 76)).clamp(min=0)
        powers = powers * 10 ** (-lost * rng.uniform(0.2, 1.5))
    return powers


def _heard(takes: Sequence[Floats], size: float, rng: np.random.Generator) -> Iterator[Floats]:
    """Yield a talker's words at every distance, and in every mood."""
    seconds = 0.0
    while seconds < min(_TALK_S, 3 * sum(map(len, takes)) / SAMPLE_RATE):
        take = takes[int(rng.integers(len(takes)))]
        take = take[rng.integers(max(len(take) - _PIECE, 0) + 1) :][:_PIECE]
        dry = resized(take, size * rng.uniform(0.98, 1.02), rng)
        if rng.random() < _EXCITED_SHARE:
            dry = with_effort(Phrase(dry, ()), rng.uniform(-0.4, 1), is_hurried=False).sound
        dry = np.pad(dry / (rms(dry) + 1e-9) * gain(rng.normal(0, 2)), (_TAIL // 4, _TAIL))
        seconds += len(dry) / SAMPLE_RATE
        yield in_room(dry, rng.uniform(0.12, 0.65), rng.uniform(-6, 18), rng)


def _in_db(sounds: Iterator[Floats] | list[Floats]) -> Tensor:
    powers = band_powers(np.concatenate(list(sounds)).astype(np.float32))
    return torch.tensor(10 * np.log10(powers + 1e-12)).half()


def _crop(spectrogram: Tensor, frames: int, rng: np.random.Generator) -> Tensor:
    """Returns the louder of two crops, since a crop may fall into a pause."""
    crops = (
        spectrogram[first:][:frames] for first in rng.integers(len(spectrogram) - frames, size=2)
    )
    return max((each.float() for each in crops), key=lambda each: float(each.amax(1).mean()))


def _colours(count: tuple[int, int], spread_db: float) -> Tensor:
    """Returns random equalisers, in dB."""
    knots = spread_db * (torch.randn(*count, 8) + torch.randn(*count, 1) * torch.linspace(-1, 1, 8))
    curves = torch.nn.functional.interpolate(knots, BANDS, mode="linear", align_corners=True)
    return curves[:, :, None]
