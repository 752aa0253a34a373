"""This module measures how loud each frame is in the band of vowels, and how like a voice."""

from collections import deque
from dataclasses import dataclass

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
_ENVELOPE_BINS = round(ENVELOPE_WIDTH_HZ * FFT_SAMPLES / SAMPLE_RATE) | 1
_LAGS = slice(SAMPLE_RATE // PITCH_RANGE_HZ[1], SAMPLE_RATE // PITCH_RANGE_HZ[0])
_WINDOW_CORRELATION = np.fft.irfft(np.abs(np.fft.rfft(_WINDOW, FFT_SAMPLES)) ** 2)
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
        return [self._measure_frame(frame) for frame in self._framer.cut(samples)]

    def _measure_frame(self, samples: Floats) -> VoicingFrame:
        spectrum = np.abs(np.fft.rfft(samples * _WINDOW, FFT_SAMPLES))
        of_a_cue = cue_share(spectrum**2 * _BAND, WINDOW_SAMPLES)
        if of_a_cue > SOME_CUE_SHARE:
            spectrum = _bridged(spectrum, cue_bins(len(spectrum), WINDOW_SAMPLES, CUE_HARMONICS))
        power = float((spectrum**2 * _BAND).sum() * _POWER_SCALE)
        self._correlations.append(_pitch_correlation(spectrum) * (of_a_cue < ALL_CUE_SHARE))
        t = self._frame_count * FRAME_SAMPLES / SAMPLE_RATE
        self._frame_count += 1
        by_lag = np.sum(self._correlations, axis=0) / PITCH_FRAMES
        period = _LAGS.start + 1 + int(np.argmax(by_lag >= FIRST_PEAK_SHARE * by_lag.max()))
        return VoicingFrame(
            t,
            level_db=10 * float(np.log10(power + 10 ** (SILENCE_DB / 10))),
            voicing=float(by_lag.max()),
            pitch_hz=SAMPLE_RATE / period,
        )


def _bridged(spectrum: NDArray[np.float64], gaps: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Interpolate across the gaps, since empty ones are regular enough to pass for a pitch."""
    bins = np.arange(len(spectrum))
    return np.interp(bins, bins[~gaps], spectrum[~gaps])


def _pitch_correlation(spectrum: NDArray[np.float64]) -> NDArray[np.float64]:
    """Returns how well the frame repeats after each pitch period, give or take a sample."""
    tiny = np.finfo(np.float32).tiny
    envelope = np.convolve(spectrum, np.ones(_ENVELOPE_BINS), "same") + tiny
    flattened = spectrum / envelope**FLATTENING_EXPONENT
    correlation = np.fft.irfft(flattened**2 * _BAND)
    taper = _WINDOW_CORRELATION[_LAGS] / _WINDOW_CORRELATION[0]
    by_lag = correlation[_LAGS] / (correlation[0] + tiny) / taper
    return np.asarray(np.maximum(np.maximum(by_lag[:-2], by_lag[2:]), by_lag[1:-1]))
