"""These formulas serve several detectors."""

import numpy as np

from vision.frame import Image


def chance(logits: Image) -> Image:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def homography_levers(x: Image, y: Image) -> Image:
    """Returns how each point moves, across and down, with each of a homography's eight parts."""
    one, none = np.ones_like(x), np.zeros_like(x)
    across = [x, y, one, none, none, none, -x * x, -x * y]
    return np.array([across, [none, none, none, x, y, one, -x * y, -y * y]])
