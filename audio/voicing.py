"""This module measures how loud each frame is in the band of vowels, and how like a voice."""

from collections import deque
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from audio.cues import cue_bins, cue_share
from audio.samples import FRAME_SAMPLES, SAMPLE_RATE, Floats
from audio.sound_buffer import Framer

# 40 ms holds three periods of a deep voice.
WINDOW_SAMPLES = 640
FFT_SAMPLES = 1024
# The band holds the first two formants, and fades out towards rumble below and hiss above.
VOWEL_BAND_HZ = (100, 300, 2000, 3500)
# Pitches run from a man's lowest voice to a child's shout.
PITCH_RANGE_HZ = (70, 500)
# This is wider than the spacing of harmonics, so dividing by the envelope leaves them standing.
ENVELOPE_WIDTH_HZ = 500
# Flattening stops one resonance from passing for a pitch; all the way, it would raise the noise.
FLATTENING_EXPONENT = 0.7
# A pitch holds for this long, and chance peaks of noise do not.
PITCH_FRAMES = 3
# A sound also repeats after two periods, so the first peak that is nearly the highest is taken.
FIRST_PEAK_SHARE = 0.85
# This is below the rounding noise of 16-bit sound, so that only digital silence reaches it.
SILENCE_DB = -110.0
# The referee's own cue is taken out of a frame that it has this share of, with the harmonics that a
# small loudspeaker adds. Beyond the second share, what is left is only its distortion.
SOME_CUE_SHARE, ALL_CUE_SHARE, CUE_HARMONICS = 0.35, 0.9, 3

_WINDOW = np.hanning(WINDOW_SAMPLES)
_BAND = np.interp(np.fft.rfftfreq(FFT_SAMPLES, 1 / SAMPLE_RATE), VOWEL_BAND_HZ, (0, 1, 1, 0))
_ENVELOPE = np.ones(round(ENVELOPE_WIDTH_HZ * FFT_SAMPLES / SAMPLE_RATE) | 1)
_LAGS = slice(SAMPLE_RATE // PITCH_RANGE_HZ[1], SAMPLE_RATE // PITCH_RANGE_HZ[0])
_WINDOW_CORRELATION = np.fft.irfft(np.abs(np.fft.rfft(_WINDOW, FFT_SAMPLES)) ** 2)
_TAPER = _WINDOW_CORRELATION[_LAGS] / _WINDOW_CORRELATION[0]
_TINY = np.finfo(np.float32).tiny
_POWER_SCALE = 2 / (FFT_SAMPLES * _WINDOW_CORRELATION[0])


@dataclass(frozen=True)
class VoicingFrame:
    """`t` is the frame's middle. `voicing` runs from about 0.2 for noise to 1 for a sung note."""

    t: float
    level_db: float
    voicing: float
    pitch_hz: float


class VoicingMeter:
    """It measures unbroken sound that starts at time 0 and has silence before it."""

    def __init__(self) -> None:
        self._framer = Framer(WINDOW_SAMPLES, FRAME_SAMPLES, WINDOW_SAMPLES // 2)
        self._frame_count = 0
        self._correlations: deque[NDArray[np.float64]] = deque(maxlen=PITCH_FRAMES)

    def measure(self, samples: Floats) -> list[VoicingFrame]:
        """Returns the frames that these samples complete."""
        if not (frames := self._framer.cut(samples)):
            return []
        spectra = np.abs(np.fft.rfft(np.array(frames) * _WINDOW, FFT_SAMPLES))
        of_a_cue = np.array([cue_share(each, WINDOW_SAMPLES) for each in spectra**2 * _BAND])
        for row in np.flatnonzero(of_a_cue > SOME_CUE_SHARE):
            gaps = cue_bins(spectra.shape[1], WINDOW_SAMPLES, CUE_HARMONICS)
            spectra[row] = _bridged(spectra[row], gaps)
        powers = (spectra**2 * _BAND).sum(axis=1) * _POWER_SCALE
        levels_db = 10 * np.log10(powers + 10 ** (SILENCE_DB / 10))
        correlations = _pitch_correlations(spectra) * (of_a_cue < ALL_CUE_SHARE)[:, None]
        return list(map(self._next_frame, levels_db.tolist(), correlations))

    def _next_frame(self, level_db: float, correlation: NDArray[np.float64]) -> VoicingFrame:
        self._correlations.append(correlation)
        t = self._frame_count * FRAME_SAMPLES / SAMPLE_RATE
        self._frame_count += 1
        by_lag = reduce(np.add, self._correlations) / PITCH_FRAMES
        voicing = float(by_lag.max())
        period = _LAGS.start + 1 + int((by_lag >= FIRST_PEAK_SHARE * voicing).argmax())
        return VoicingFrame(t, level_db, voicing, pitch_hz=SAMPLE_RATE / period)


def _bridged(spectrum: NDArray[np.float64], gaps: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Interpolate across the gaps, since empty ones are regular enough to pass for a pitch."""
    bins = np.arange(len(spectrum))
    return np.interp(bins, bins[~gaps], spectrum[~gaps])


def _pitch_correlations(spectra: NDArray[np.float64]) -> NDArray[np.float64]:
    """Returns how well each frame repeats after each pitch period, give or take a sample."""
    envelopes = np.array([np.convolve(each, _ENVELOPE, "same") for each in spectra]) + _TINY
    flattened = spectra / envelopes**FLATTENING_EXPONENT
    correlations = np.fft.irfft(flattened**2 * _BAND)
    by_lag = correlations[:, _LAGS] / (correlations[:, :1] + _TINY) / _TAPER
    return np.asarray(np.maximum(np.maximum(by_lag[:, :-2], by_lag[:, 2:]), by_lag[:, 1:-1]))
