"""Pixel arithmetic on colour pictures and boolean masks, with square kernels for speed."""

import cv2
import numpy as np

from vision.frame import Image


def strongest(colours: Image) -> Image:
    """The largest of each pixel's three values; numpy's `max` is ten times slower."""
    blue, green, red = cv2.split(colours)
    return cv2.max(cv2.max(blue, green), red)


def contrast(picture: Image, side_px: int = 3) -> Image:
    """The range of values round each pixel, in the colour where it is widest."""
    return strongest(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, square(side_px)))


def grown(mask: Image, side_px: int) -> Image:
    return _reshaped(mask, cv2.MORPH_DILATE, side_px)


def opened(mask: Image, side_px: int) -> Image:
    """Without what is thinner than this."""
    return _reshaped(mask, cv2.MORPH_OPEN, side_px)


def closed(mask: Image, side_px: int) -> Image:
    """With the gaps that are narrower than this filled."""
    return _reshaped(mask, cv2.MORPH_CLOSE, side_px)


def square(side_px: int) -> Image:
    return np.ones((side_px, side_px), np.uint8)


def _reshaped(mask: Image, operation: int, side_px: int) -> Image:
    return cv2.morphologyEx(mask.view(np.uint8), operation, square(side_px)).view(bool)
