"""This module times the sudden sounds that a landing hand could make, to about a millisecond."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from audio.cues import cue_share
from audio.samples import SAMPLE_RATE, Floats, finite
from audio.thresholds import thuds as tuned

_TICK_SAMPLES = 16  # A tick is one millisecond.
_TICK_S = _TICK_SAMPLES / SAMPLE_RATE
_WINDOW_TICKS = tuned.WINDOW_MILLISECONDS
_REACH_TICKS = 2 * _WINDOW_TICKS
_MEAN_OF_A_WINDOW = np.full(_WINDOW_TICKS, 1 / _WINDOW_TICKS)
_SILENCE = 1e-11  # This is under one step of 16-bit sound.
_CUE_WINDOW = np.hanning(16 * _TICK_SAMPLES)


@dataclass(frozen=True)
class Thud:
    """The sound grew by `rise_db` at `t`, to `level_db`."""

    t: float
    rise_db: float
    level_db: float


class ThudFinder:
    """No thud before `settled` is still to come. Two within about 7 ms are one."""

    def __init__(self) -> None:
        self._sound: Floats = np.zeros(0, np.float32)
        self._ends = 0.0
        self.settled = 0.0

    def process(self, t: float, samples: Floats) -> list[Thud]:
        kept = self._sound if abs(t - self._ends) < tuned.BREAK_SECONDS else self._sound[:0]
        sound = np.concatenate([kept, finite(samples)])
        start, self._ends = t - len(kept) / SAMPLE_RATE, t + len(samples) / SAMPLE_RATE
        ticks = (len(sound) - 1) // _TICK_SAMPLES
        judged = max(ticks - 2 * _REACH_TICKS, 0)
        self._sound = sound[judged * _TICK_SAMPLES :]
        if not judged:
            return []
        self.settled = max(self.settled, start + (judged + _WINDOW_TICKS) * _TICK_S)
        # Differences favour the crack, which dies away sooner than the table's ring or a vowel.
        crack = np.diff(sound[: ticks * _TICK_SAMPLES + 1].astype(float))
        thuds = _onsets(np.mean(crack.reshape(ticks, -1) ** 2, axis=1) + _SILENCE, start)
        return [thud for thud in thuds if not _is_a_cue(crack, thud.t - start)]


def _is_a_cue(crack: NDArray[np.float64], onset_s: float) -> bool:
    last = round(onset_s * SAMPLE_RATE) + len(_CUE_WINDOW) // 2
    around = crack[:last][-len(_CUE_WINDOW) :]
    around = np.concatenate([np.zeros(len(_CUE_WINDOW) - len(around)), around])
    return cue_share(np.abs(np.fft.rfft(around * _CUE_WINDOW)) ** 2, len(around)) > tuned.CUE_SHARE


def _onsets(power: Floats, start: float) -> list[Thud]:
    """Returns the thuds that are at least _REACH_TICKS from both ends."""
    levels = 10 * np.log10(np.convolve(power, _MEAN_OF_A_WINDOW, "valid"))
    rises = levels[_WINDOW_TICKS:] - levels[:-_WINDOW_TICKS]
    thuds = []
    for first in np.flatnonzero(rises[_WINDOW_TICKS : -_WINDOW_TICKS - 1] >= tuned.LEAST_RISE_DB):
        if rises[first : first + _REACH_TICKS + 1].argmax() != _WINDOW_TICKS:
            continue
        tick = first + _REACH_TICKS
        swell = 10 * np.log10(power[tick : tick + _WINDOW_TICKS])
        before = levels[tick - _WINDOW_TICKS]
        audible = max(swell.max() - tuned.ONSET_BELOW_PEAK_DB, (swell.max() + before) / 2)
        t = start + (tick + np.argmax(swell >= audible)) * _TICK_S
        thuds.append(Thud(float(t), float(levels[tick] - before), float(levels[tick])))
    return thuds
