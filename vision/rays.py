"""Looks out from the pile's centre along rays, since every arm on the pile lies along one."""

import math

import numpy as np

from vision.frame import Image
from vision.layout import Layout

RAYS = 72
ANGLES = np.arange(RAYS) * math.tau / RAYS
_SAMPLES = 12


class Band:
    """A ring round the pile, between two distances in spans."""

    def __init__(self, layout: Layout, near_spans: float, far_spans: float) -> None:
        rays = np.stack([np.cos(ANGLES), np.sin(ANGLES)], axis=1)
        last = np.array(layout.shape[::-1]) - 1
        room = np.where(rays > 0, last - layout.centre, layout.centre) / (abs(rays) + 1e-9)
        far = np.minimum(room.min(axis=1), far_spans * layout.span)
        near = np.minimum(near_spans * layout.span, 0.75 * far)  # where the picture ends early
        radii = np.linspace(near, far, _SAMPLES, axis=1)
        points = np.clip(np.rint(layout.centre + radii[..., None] * rays[:, None]), 0, last)
        self._pixels = points[..., 1].astype(int), points[..., 0].astype(int)

    def share(self, mask: Image) -> Image:
        """For each ray, how much of it lies in the mask."""
        shares: Image = mask[self._pixels].mean(axis=1)
        return shares


def smoothed(profile: Image, width_deg: float) -> Image:
    window = np.hanning(round(width_deg / 360 * RAYS) // 2 * 2 + 3)
    return np.convolve(np.tile(profile, 3), window / window.sum(), "same")[RAYS : 2 * RAYS]


def runs(chosen: Image) -> list[Image]:
    """The rays of each unbroken stretch of chosen ones, in order round the pile."""
    start = int(chosen.argmin())
    bounds = np.flatnonzero(np.diff(np.roll(chosen, -start), prepend=False, append=False))
    return [(np.arange(low, high) + start) % RAYS for low, high in bounds.reshape(-1, 2)]


def mean_angle(weights: Image) -> float:
    return float(np.angle(weights @ np.exp(1j * ANGLES)))


def near(direction: float, within_deg: float) -> Image:
    chosen: Image = np.cos(ANGLES - direction) >= math.cos(math.radians(within_deg))
    return chosen
