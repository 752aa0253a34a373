"""A voice's nearness is its direct sound against the room's echo, whatever its loudness.

That ratio falls by 6 dB when the distance doubles, and shouting does not raise it.
"""

import functools
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from audio.samples import FRAME_SAMPLES, Floats
from models.runtime.onnx import Session, open_session

NETWORK_FILE = Path(__file__).with_name("nearness.onnx")
BINS = 128  # Each is 50 Hz wide, and the first is at 100 Hz.
_WINDOW = np.hanning(320).astype(np.float32)


def nearness(clip: Floats) -> float:
    """Returns the direct sound against the echo, in dB."""
    return float(_session().run(["direct"], {"levels": levels_db(clip)[None]})[0][0])


def levels_db(clip: Floats) -> Floats:
    """Returns the clip's spectrogram, with one row for each frame."""
    windows = sliding_window_view(clip, len(_WINDOW))[::FRAME_SAMPLES]
    sizes = np.abs(np.fft.rfft(windows * _WINDOW))[:, 2 : 2 + BINS]
    return np.asarray(20 * np.log10(sizes + 1e-7), np.float32)


@functools.cache
def _session() -> Session:
    return open_session(NETWORK_FILE, shapes_vary=True)
