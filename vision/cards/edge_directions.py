"""Strokes are the directions of a picture's edges, which neither colour nor light changes."""

import cv2
import numpy as np

from vision.frame import Image, resized, sampled

_BLACK_LEVELS = 25.0  # keeps the noise of dark pixels from passing for edges
_HALF_EDGE = 0.25  # Sobel units of natural logarithms: an edge this strong counts half
_NEIGHBOURHOOD_PX = 2.0
_SHARE_OF_NEIGHBOURS = 0.5  # an edge beside much stronger ones counts for little


def strokes_of(picture: Image, spread_px: float = 0.8) -> Image:
    """Returns a vector for each pixel, of length up to 1 and at twice its edge's angle."""
    tones = np.log(picture.astype(np.float32) + _BLACK_LEVELS)
    across, down = (cv2.Sobel(tones, cv2.CV_32F, dx, 1 - dx) for dx in (1, 0))
    mean = np.full((1, 3), 1 / 3, np.float32)
    xx, yy, xy = (cv2.transform(each, mean) for each in (across**2, down**2, across * down))
    energy = xx + yy
    usual = cv2.GaussianBlur(energy, (0, 0), _NEIGHBOURHOOD_PX)
    scale = energy + _SHARE_OF_NEIGHBOURS * usual + _HALF_EDGE**2
    return cv2.GaussianBlur(cv2.merge([(xx - yy) / scale, 2 * xy / scale]), (0, 0), spread_px)


def agreement(one: Image, other: Image, weights: Image | float = 1.0) -> float:
    """Returns 1 for the same drawing, and about 0 for unrelated ones."""
    first, second = one * weights, other * weights
    sizes = float(np.vdot(first, one)) * float(np.vdot(second, other))
    return float(np.vdot(first, other) / (sizes**0.5 + 1e-6))


def warped(picture: Image, to_picture: Image, size: tuple[int, int]) -> Image:
    """`to_picture` takes the result's pixels to the picture's. Shrinking does not alias."""
    middle = np.array([[[size[0] / 2, size[1] / 2]]]) + np.array([[0, 0], [1, 0], [0, 1]])
    origin, right, below = cv2.perspectiveTransform(middle, to_picture)[0]
    step = abs(np.linalg.det([right - origin, below - origin])) ** 0.5
    fine = int(np.clip(np.ceil(step - 0.3), 1, 4))
    from_fine = np.array([[1, 0, (1 - fine) / 2], [0, 1, (1 - fine) / 2], [0, 0, fine]]) / fine
    large = sampled(picture, to_picture @ from_fine, (size[0] * fine, size[1] * fine))
    return resized(large, size)
