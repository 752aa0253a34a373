"""All sound in this package is mono float32 at 16 kHz, in frames of 10 ms."""

import io
import wave

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

SAMPLE_RATE = 16_000
FRAME_SAMPLES = 160
FRAME_SECONDS = FRAME_SAMPLES / SAMPLE_RATE

_FULL_SCALE = 32767
_PEAK, _MOST_GAIN = 0.8, 20.0  # a voice from across the table is faint


def as_pcm(samples: Floats) -> bytes:
    return bytes((samples.clip(-1, 1) * _FULL_SCALE).astype("<i2").tobytes())


def as_wav(samples: Floats, rate: int = SAMPLE_RATE) -> bytes:
    with io.BytesIO() as file:
        with wave.open(file, "wb") as sound:
            sound.setparams((1, 2, rate, 0, "NONE", ""))
            sound.writeframes(as_pcm(samples))
        return file.getvalue()


def from_wav(wav: bytes) -> Floats:
    """Returns the samples of a file that `as_wav` made."""
    with wave.open(io.BytesIO(wav)) as sound:
        pcm = np.frombuffer(sound.readframes(sound.getnframes()), "<i2")
    return np.asarray(pcm / _FULL_SCALE, np.float32)


def loud_enough(samples: Floats) -> Floats:
    """Returns the sound amplified for a laptop's loudspeaker."""
    peak = max(float(np.abs(samples).max()), _PEAK / _MOST_GAIN)
    return np.asarray(samples * (_PEAK / peak), np.float32)


def finite(samples: Floats) -> Floats:
    """Returns the samples with silence where a faulty driver sent infinity or no number."""
    return np.where(np.isfinite(samples), samples, 0).astype(np.float32, copy=False)
