"""Pictures, and where things are in them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

Image = NDArray[Any]  # OpenCV's functions do not keep a dtype in their signatures
Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(frozen=True)
class Frame:
    """An upright BGR picture and its capture time in seconds."""

    t: float
    image: Image


@dataclass(frozen=True)
class Camera:
    """What one camera sees, in fractions of its picture's width and height."""

    pile: Box | None
    seats: Mapping[str, Point]
