"""This module computes the log-mel spectrogram that Whisper reads."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from audio.samples import FRAME_SAMPLES, SAMPLE_RATE, Floats

# These four are what Whisper was trained with.
MEL_BANDS = 80
WINDOW_SAMPLES = 400
RANGE_DB = 80.0
DB_PER_UNIT = 40.0
# The loudest cell of well-recorded speech lies here. Every clip is brought to it, so that the
# microphone's gain changes nothing.
PEAK_UNITS = 1.3
SILENCE_UNITS = PEAK_UNITS - RANGE_DB / DB_PER_UNIT


def mel_filters(bands: int) -> Floats:
    """Returns triangles of equal area on Slaney's scale, which is linear to 1 kHz (15 mel)."""
    log_step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SAMPLE_RATE / 2 / 1000) / log_step, bands + 2)
    edges_hz = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * log_step))
    bins_hz = np.fft.rfftfreq(WINDOW_SAMPLES, 1 / SAMPLE_RATE)
    triangles = [
        np.interp(bins_hz, (low, middle, high), (0, 2 / (high - low), 0))
        for low, middle, high in sliding_window_view(edges_hz, 3)
    ]
    return np.array(triangles, np.float32).T


_FILTERS = mel_filters(MEL_BANDS)
WINDOW = np.hanning(WINDOW_SAMPLES + 1)[:-1]


def log_mel(clip: Floats, frames: int) -> Floats:
    """Returns a row for each frame of the clip, which is cut or padded to `frames`."""
    heard = clip[: frames * FRAME_SAMPLES]
    margin = WINDOW_SAMPLES // 2
    padded = np.pad(heard, (margin, margin + frames * FRAME_SAMPLES - len(heard)))
    windows = sliding_window_view(padded, WINDOW_SAMPLES)[::FRAME_SAMPLES][:frames]
    power = np.abs(np.fft.rfft(windows * WINDOW)) ** 2 @ _FILTERS
    level_db = 10 * np.log10(power + np.finfo(np.float32).tiny)
    units = PEAK_UNITS + (level_db - level_db.max()) / DB_PER_UNIT
    return np.asarray(np.maximum(units, SILENCE_UNITS), np.float32)
