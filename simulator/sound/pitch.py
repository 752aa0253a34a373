"""This module changes a voice's pitch and pace, by laying its periods closer or further apart.

Each period keeps its shape, so the vowels stay those of the same person. Resampling would move
them too, and make the words harder to know than a raised voice does.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import ndimage, signal

from simulator.common.arrays import Floats, Indices

_LOWEST_HZ, _HIGHEST_HZ, _VOICE_BELOW_HZ = 65, 450, 1000
_WINDOW_S, _STEP_S = 0.045, 0.005
_LEAST_REGULARITY = 0.5  # A voiced sound has this correlation with itself a period later.
_OCTAVE_COST = 0.06  # Two periods fit as well as one, so the shorter is preferred.
_SMOOTHING_STEPS = 7
_NEXT_PEAK_PERIODS = (0.8, 1.25)


def with_pitch_and_pace(sound: Floats, pitch: float, pace: float, rate: int) -> Floats:
    """Returns speech that is `pitch` times as high, and `pace` times as quick."""
    margin = 2 * rate // _LOWEST_HZ
    padded = np.pad(sound, 2 * margin)
    marks, is_voiced = _marks(padded, rate)
    gaps, out = np.diff(marks), np.zeros(round(len(padded) / pace) + margin)
    at = float(margin)
    while at * pace < len(padded) - margin:
        n = int(np.abs(marks[1:-1] - at * pace).argmin()) + 1
        before, after = gaps[n - 1], gaps[n]
        window = np.r_[np.hanning(2 * before + 1)[:before], np.hanning(2 * after + 1)[after:-1]]
        piece = window * padded[marks[n] - before : marks[n] + after]
        out[round(at) - before : round(at) + after] += piece
        at += after / pitch if is_voiced[n] else after
    return out[round(2 * margin / pace) :][: round(len(sound) / pace)]


def _marks(sound: Floats, rate: int) -> tuple[Indices, list[bool]]:
    """Returns the peak of each period, and evenly spaced places where there is no voice."""
    low = signal.sosfiltfilt(signal.butter(2, _VOICE_BELOW_HZ, fs=rate, output="sos"), sound)
    low *= np.sign(np.sum(low**3)) or 1
    step, periods = round(_STEP_S * rate), _periods(low, rate)
    marks, is_voiced = [0], [False]
    while marks[-1] < len(sound) - 2 * rate // _LOWEST_HZ:
        if period := periods[marks[-1] // step]:
            first, last = (marks[-1] + round(share * period) for share in _NEXT_PEAK_PERIODS)
            first = first if is_voiced[-1] else last - period
            marks.append(first + int(low[first:last].argmax()))
        else:
            marks.append(marks[-1] + step)
        is_voiced.append(bool(period))
    return np.array(marks), is_voiced


def _periods(low: Floats, rate: int) -> Indices:
    """Returns the period in samples at each step, or 0 where there is no voice."""
    count = round(_WINDOW_S * rate)
    frames = sliding_window_view(np.pad(low, count // 2), count)[:: round(_STEP_S * rate)]
    window, lags = np.hanning(count), np.arange(rate // _HIGHEST_HZ, rate // _LOWEST_HZ)

    def regularity(rows: Floats) -> Floats:
        sums = np.fft.irfft(np.abs(np.fft.rfft(rows, 2 * count)) ** 2)
        return np.asarray(sums[:, lags] / (sums[:, :1] + 1e-12))

    fits = regularity(frames * window) / regularity(window[None])
    best = (fits - _OCTAVE_COST * np.log2(lags)).argmax(axis=1)
    periods = lags[best] * (fits.max(axis=1) > _LEAST_REGULARITY)
    return np.asarray(ndimage.median_filter(periods, _SMOOTHING_STEPS))
