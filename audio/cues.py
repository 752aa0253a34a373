"""This module makes the referee's own sounds, and lets the detectors recognise them.

Each is a run of pure tones, of a few pitches above any voice's. So a detector need not be told
when one is played: it knows a cue in a recording too, and from whichever loudspeaker.
"""

import functools
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from audio.samples import SAMPLE_RATE, Floats, as_wav

CUE_RATE = 48_000
_SWELL_S = 0.03
_PEAK = 0.6
_LOW, _MIDDLE, _HIGH, _TOP = _PITCHES_HZ = (1047, 1319, 1568, 2093)
_OFF_PITCH_HZ = 20

# Each note has a pitch in hertz and a length in seconds.
CUES: Mapping[str, tuple[tuple[float, float], ...]] = {
    "buzzer": ((_LOW, 0.065),) * 7,
    "pile": ((_HIGH, 0.11), (_LOW, 0.2)),
    "unsure": ((_MIDDLE, 0.14), (_MIDDLE, 0.14), (_HIGH, 0.22)),
    "suggestion": ((_MIDDLE, 0.14),),
    "win": ((_LOW, 0.13), (_MIDDLE, 0.13), (_HIGH, 0.13), (_TOP, 0.4)),
    "pause": ((_HIGH, 0.2), (_MIDDLE, 0.2), (_LOW, 0.3)),
    "go": ((_LOW, 0.12), (_HIGH, 0.2)),
    # These call out the moves in a check of the table, and are over before a hand can land.
    "flip": ((_LOW, 0.15),),
    "slap": ((_HIGH, 0.1),),
    "last_slap": ((_TOP, 0.1),),
    # Taboo's are shorter, since people talk on through them.
    "buzz": ((_LOW, 0.065),) * 4,
    "point": ((_HIGH, 0.08), (_TOP, 0.12)),
    "pass": ((_MIDDLE, 0.08), (_LOW, 0.12)),
    "time_up": ((_TOP, 0.15), (_LOW, 0.15), (_TOP, 0.15), (_LOW, 0.4)),
}


def cue_samples(name: str, rate: int = CUE_RATE) -> Floats:
    notes = []
    for pitch, seconds in CUES[name]:
        t = np.arange(round(seconds * rate)) / rate
        swell = np.sin(np.pi / 2 * np.minimum(np.minimum(t, seconds - t) / _SWELL_S, 1)) ** 2
        notes.append(_PEAK * swell * np.sin(2 * np.pi * pitch * t))
    return np.concatenate(notes).astype(np.float32)


def cue_share(power: NDArray[np.float64], window_samples: int) -> float:
    """Returns how much of this spectrum of a Hann window lies at the cues' pitches."""
    at_pitches = power[cue_bins(len(power), window_samples, harmonics=1)].sum()
    return float(at_pitches / (power.sum() + np.finfo(float).tiny))


@functools.cache
def cue_bins(count: int, window_samples: int, harmonics: int) -> NDArray[np.bool_]:
    hertz = np.linspace(0, SAMPLE_RATE / 2, count)[:, None]
    tones = np.outer(np.arange(1, harmonics + 1), _PITCHES_HZ).ravel()
    reach = _OFF_PITCH_HZ + 2 * SAMPLE_RATE / window_samples
    return np.asarray((np.abs(hertz - tones) < reach).any(axis=1))


def cue_wav(name: str) -> bytes:
    return as_wav(cue_samples(name), CUE_RATE)
