"""This module finds when each token was said, from where Whisper looked as it wrote."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from audio.samples import Floats

_SMOOTHED_POSITIONS = 7  # Whisper's makers use this width.


def first_positions(attention: Floats) -> list[int]:
    """Returns where each row begins, on the best path through the rows that never goes back."""
    spread = attention.std(axis=1, keepdims=True) + 1e-9
    scores = (attention - attention.mean(axis=1, keepdims=True)) / spread
    middle = _SMOOTHED_POSITIONS // 2
    padded = np.pad(scores, ((0, 0), (0, 0), (middle, middle)), "symmetric")
    windows = sliding_window_view(padded, _SMOOTHED_POSITIONS, axis=2)
    scores = np.sort(windows)[..., middle].mean(axis=0)
    totals = np.cumsum(scores, axis=1)
    best, entries = totals[0], []
    for row, total in zip(scores[1:], totals[1:], strict=True):
        # A row may begin where the last one ends, so a token that was not said takes no time.
        entries.append(np.maximum(best, np.r_[-np.inf, best[:-1]]) - total + row)
        best = np.maximum.accumulate(entries[-1]) + total
    firsts = [scores.shape[1] - 1]
    for entry in reversed(entries):
        firsts.append(int(entry[: firsts[-1] + 1].argmax()))
    return [0, *firsts[:0:-1]]
