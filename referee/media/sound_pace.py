"""Tells from some seconds of sound whether it has been slowed down."""

from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from audio.samples import SAMPLE_RATE, Floats

# Half of the energy of voices and thuds lies above 200 Hz or more. Slowed, they sink with it.
_LOWEST_HZ, _DEEP_HZ = 25, 170
_LEVEL_S, _SMOOTHED_LEVELS = 0.01, 9
_SYLLABLE_DB, _OVER_NOISE_DB, _UNDER_LOUDEST_DB = 6.0, 10.0, 20.0
# A syllable's loud part lasts about 0.2 s.
_BRISK_S, _FEWEST_BRISK = 0.3, 4
_DRAWN_OUT_S, _FEWEST_DRAWN_OUT = 0.45, 8


def is_deep(samples: Floats) -> bool:
    """Returns whether it is as low in pitch as a sound that is played too slowly."""
    pitches = np.fft.rfftfreq(len(samples), 1 / SAMPLE_RATE)
    energies = np.abs(np.fft.rfft(samples)) ** 2 * (pitches > _LOWEST_HZ)
    return bool(energies[pitches < _DEEP_HZ].sum() > energies.sum() / 2)


def is_brisk_speech(samples: Floats) -> bool:
    lengths = list(_syllable_lengths(samples))
    return len(lengths) >= _FEWEST_BRISK and _usual_length(lengths) <= _BRISK_S


def is_slowed_speech(samples: Floats) -> bool:
    lengths = list(_syllable_lengths(samples))
    is_drawn_out = len(lengths) >= _FEWEST_DRAWN_OUT and _usual_length(lengths) >= _DRAWN_OUT_S
    return is_drawn_out and is_deep(samples)


def _usual_length(lengths: list[float]) -> float:
    """Each counts by its length, since a click says little about the pace."""
    return float(np.average(lengths, weights=lengths))


def _syllable_lengths(samples: Floats) -> Iterator[float]:
    """Yields how many seconds each loud peak lasts, from the loudest down."""
    size = round(_LEVEL_S * SAMPLE_RATE)
    energies = (samples[: len(samples) // size * size].reshape(-1, size) ** 2).mean(axis=1)
    if len(energies) < _SMOOTHED_LEVELS:
        return
    levels = 10 * np.log10(np.convolve(energies, np.hanning(_SMOOTHED_LEVELS), "same") + 1e-9)
    floor = max(np.percentile(levels, 10) + _OVER_NOISE_DB, levels.max() - _UNDER_LOUDEST_DB)
    is_taken = np.zeros(len(levels), bool)
    for peak in takewhile(lambda place: levels[place] >= floor, np.argsort(-levels)):
        if is_taken[peak]:
            continue
        dips = np.flatnonzero(levels < levels[peak] - _SYLLABLE_DB)
        first = dips[dips < peak].max(initial=-1) + 1
        end = dips[dips > peak].min(initial=len(levels))
        if not is_taken[first:end].any():
            yield float(end - first) * _LEVEL_S
        is_taken[first:end] = True
