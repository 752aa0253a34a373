"""Turns a phone's HDR picture into an ordinary one. As it is stored, it looks flat and grey.

The curves are those of ITU-R BT.2100, with paper white where BT.2408 puts it.
"""

import cv2
import numpy as np

from vision.frame import Image

_PQ, _HLG = 16, 18  # ITU-T H.273 numbers the curves so.
_WHITE_NITS, _PQ_PEAK_NITS, _HLG_PEAK_NITS = 203, 10000, 1000
_GAMMA = 2.4
_KNEE = 0.75  # All that is brighter is squeezed into the rest of the ordinary range.
# This is meant for linear light. On levels it is cheap, exact for greys and near for colours.
_FROM_BT2020 = np.array([[1.119, -0.101, -0.018], [-0.008, 1.133, -0.125], [-0.073, -0.587, 1.66]])


def in_ordinary_range(image: Image, transfer: int) -> Image:
    """`image` is BGR with this `transfer` curve. One that is not HDR is returned as it is."""
    if transfer not in _LEVELS:
        return image
    return cv2.transform(cv2.LUT(image, _LEVELS[transfer]), _FROM_BT2020)


def _pq_nits(signal: Image) -> Image:
    root = signal ** (1 / 78.84375)
    power = np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)
    return np.asarray(_PQ_PEAK_NITS * power ** (1 / 0.1593017578125))


def _hlg_nits(signal: Image) -> Image:
    bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    return np.asarray(_HLG_PEAK_NITS * np.where(signal <= 0.5, signal**2 / 3, bright) ** 1.2)


def _levels(nits: Image) -> Image:
    level = (nits / _WHITE_NITS) ** (1 / _GAMMA)
    over = np.maximum(level - _KNEE, 0)
    squeezed = np.minimum(level, _KNEE) + over / (1 + over / (1 - _KNEE))
    return np.asarray(np.round(255 * squeezed), np.uint8)


_SIGNALS = np.linspace(0, 1, 256)
_LEVELS = {_PQ: _levels(_pq_nits(_SIGNALS)), _HLG: _levels(_hlg_nits(_SIGNALS))}
