"""A timbre is a point on a sphere, near those of the same person's words in the same room.

Unlike a voice print, it is made for a single word, and counts on an unchanged microphone.
"""

import functools
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from audio.backends.whisper.spectrogram import WINDOW, WINDOW_SAMPLES, mel_filters
from audio.samples import FRAME_SAMPLES, Floats
from models.runtime.onnx import Session, open_session

NETWORK_FILE = Path(__file__).with_name("timbre.onnx")
BANDS = 80
_FILTERS = mel_filters(BANDS)


def timbre(clip: Floats) -> Floats:
    return np.asarray(_session().run(None, {"powers": band_powers(clip)[None]})[0][0])


def band_powers(clip: Floats) -> Floats:
    """Returns the clip's mel spectrogram, with one row for each frame."""
    windows = sliding_window_view(clip, WINDOW_SAMPLES)[::FRAME_SAMPLES]
    return np.asarray(np.abs(np.fft.rfft(windows * WINDOW)) ** 2 @ _FILTERS, np.float32)


@functools.cache
def _session() -> Session:
    return open_session(NETWORK_FILE, shapes_vary=True)
