"""This module holds the types for pictures, and for where things are in them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]  # OpenCV's functions do not keep a dtype in their signatures
Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom

_EDGE_INSET = 0.02
_SUMMED_FACTORS = range(3, 17)  # OpenCV halves quickly, and larger sums overflow 16 bits


@dataclass(frozen=True)
class Frame:
    """A frame is an upright BGR picture with its capture time in seconds. Cameras count from 0."""

    t: float
    image: Image
    camera: int = 0

    @cached_property
    def halved(self) -> Image:
        """Several detectors need only half of the size, and share this copy."""
        return shrunk_by(self.image, 2)


@dataclass(frozen=True)
class Camera:
    """This says what one camera sees, in fractions of its picture's width and height.

    One that looks along the table may see slaps, though it never `reads_cards`.
    """

    pile: Box | None
    seats: Mapping[str, Point]
    reads_cards: bool = True


def resized(image: Image, size: Sequence[int]) -> Image:
    """Returns the image at this width and height, averaged so that it does not alias."""
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA)


def sampled(
    image: Image, to_image: Image, size: Sequence[int], border: int = cv2.BORDER_REPLICATE
) -> Image:
    """Returns a picture of this size, whose pixels the homography `to_image` takes to the image."""
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(image, to_image, size, flags=flags, borderMode=border)


def mirrored(image: Image) -> Image:
    return np.ascontiguousarray(image[:, ::-1])


def shrunk(image: Image, side_px: int) -> Image:
    """Returns the image with its longer side at most so long. A small one is not copied."""
    zoom = side_px / max(image.shape[:2])
    if zoom >= 1:
        return image
    return resized(image, [max(1, round(side * zoom)) for side in image.shape[1::-1]])


def shrunk_by(image: Image, factor: int) -> Image:
    """Returns the mean of each whole square of pixels, as INTER_AREA does, in half of the time."""
    height, width = (side // factor for side in image.shape[:2])
    squares = image[: height * factor, : width * factor]
    if factor not in _SUMMED_FACTORS:
        return resized(squares, (width, height))
    sums = _rows_summed(cv2.transpose(_rows_summed(squares, factor)), factor)
    return cv2.transpose(cv2.convertScaleAbs(sums, alpha=1 / factor**2))


def _rows_summed(image: Image, count: int) -> Image:
    sums = image[::count].astype(np.uint16)
    for row in range(1, count):
        sums += image[row::count]
    return sums


def at_the_edge(start: Point, direction: float) -> Point:
    """Returns where a straight way from `start` leaves the picture, all in its fractions."""
    steps = (math.cos(direction), math.sin(direction))
    edges = (1 - _EDGE_INSET if step > 0 else _EDGE_INSET for step in steps)
    ways = zip(edges, start, steps, strict=True)
    reach = max(min((edge - at) / step for edge, at, step in ways if step), 0.0)
    return round(start[0] + reach * steps[0], 3), round(start[1] + reach * steps[1], 3)
