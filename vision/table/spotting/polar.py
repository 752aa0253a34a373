"""This module unrolls the table so that every seat looks alike: each row is one direction."""

import math

import cv2
import numpy as np

from vision.frame import Image
from vision.table.view.overview import MIDDLE_PX, SPAN_PX

DIRECTIONS = 96
RINGS = 32
_REACH_SPANS = 4.2

# Closer together near the pile, where cards and fingers are.
_STEPS = (np.arange(RINGS) + 0.5) / RINGS
RADII_SPANS = _REACH_SPANS * _STEPS * (0.65 + 0.35 * _STEPS)
ANGLES = (np.arange(DIRECTIONS) + 0.5) * math.tau / DIRECTIONS
_POINTS = (SPAN_PX * RADII_SPANS * np.exp(1j * ANGLES)[:, None]).astype(np.complex64)
_XS, _YS = _POINTS.real + MIDDLE_PX, _POINTS.imag + MIDDLE_PX


def unroll(overview: Image) -> Image:
    """Returns DIRECTIONS rows of RINGS pixels, from the pile outwards."""
    return cv2.remap(overview, _XS, _YS, cv2.INTER_LINEAR)
