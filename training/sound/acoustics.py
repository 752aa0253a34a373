"""These functions change a sound at random, as rooms, throats and microphones do."""

import numpy as np
from scipy import signal

from audio.samples import SAMPLE_RATE
from simulator.common.arrays import Floats
from simulator.sound.noises import gain, rms
from simulator.sound.soundtrack import DECAY_TO_SILENCE


def in_room(sound: Floats, echo_s: float, direct_db: float, rng: np.random.Generator) -> Floats:
    return np.asarray(signal.oaconvolve(sound, room_response(echo_s, direct_db, rng))[: len(sound)])


def room_response(echo_s: float, direct_db: float, rng: np.random.Generator) -> Floats:
    """Returns a few distinct reflections, and then a tail that dulls as it fades."""
    t = np.arange(round(echo_s * SAMPLE_RATE)) / SAMPLE_RATE
    bright = rng.normal(size=len(t)) * np.exp(-DECAY_TO_SILENCE * t / echo_s / rng.uniform(0.4, 1))
    dull = signal.lfilter([0.5], [1, -0.8], rng.normal(size=len(t)))
    response = bright + dull * np.exp(-DECAY_TO_SILENCE * t / echo_s)
    response[: round(rng.uniform(0.001, 0.015) * SAMPLE_RATE)] = 0
    response[rng.integers(20, SAMPLE_RATE // 20, 8)] += rng.normal(0, rng.uniform(0, 12), 8)
    response *= gain(-direct_db) / np.linalg.norm(response)
    response[0] = 1
    return np.asarray(response / np.linalg.norm(response))


def resized(sound: Floats, rise: float, rng: np.random.Generator) -> Floats:
    """Play `sound` faster by `rise`, with the waver of a living voice."""
    count = round(len(sound) / rise)
    knots = np.linspace(0, count, count // 1500 + 2)
    speed = np.interp(np.arange(count), knots, rng.normal(rise, 0.025, len(knots)))
    fine = signal.resample_poly(sound, 2, 1)
    return np.interp(2 * np.cumsum(speed), np.arange(len(fine)), fine, right=0)


def recoloured(sound: Floats, rng: np.random.Generator, spread_db: float) -> Floats:
    """Pass `sound` through a random equaliser, as another mouth or microphone would."""
    levels = rng.normal(0, spread_db, 8) + rng.normal(0, spread_db) * np.linspace(-1, 1, 8)
    curve = np.interp(
        np.linspace(0, 1, 33) ** 0.5, np.linspace(0, 1, 8), levels - levels[1:4].mean()
    )
    taps = np.roll(np.fft.irfft(10 ** (curve / 20)), 32) * np.hanning(64)
    return np.convolve(sound, taps, "same")


def hiss(count: int, rng: np.random.Generator) -> Floats:
    """Returns steady noise of any colour, with a level of 1."""
    noise = signal.lfilter([1], [1, -rng.uniform(0, 0.99)], rng.normal(size=count))
    coloured = recoloured(noise, rng, 6)
    return coloured / rms(coloured)
