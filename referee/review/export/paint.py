"""The exports' colours, and smooth shapes."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.review.export.lettering import Colour
from vision.frame import Box, Image, Point

PAPER, WHITE, INK, FAINT, RULE = (
    (244, 250, 253),
    (255, 255, 255),
    (34, 32, 36),
    (96, 100, 106),
    (212, 220, 226),
)
_SHIFT = 4  # bits of a pixel


def colour_of(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return blue, green, red


def sheet(width: int, height: int) -> Image:
    return np.full((height, width, 3), PAPER, np.uint8)


def framed(image: Image, margin: int, more_below: int = 0) -> Image:
    return cv2.copyMakeBorder(
        image, margin, margin + more_below, margin, margin, cv2.BORDER_CONSTANT, value=PAPER
    )


def line(image: Image, points: Sequence[Point], colour: Colour, thickness: int = 1) -> None:
    cv2.polylines(image, [_fine(points)], False, colour, thickness, cv2.LINE_AA, _SHIFT)


def polygon(image: Image, points: Sequence[Point], colour: Colour) -> None:
    cv2.fillPoly(image, [_fine(points)], colour, cv2.LINE_AA, _SHIFT)


def disc(image: Image, middle: Point, radius: float, colour: Colour) -> None:
    centre, size = _fine([middle])[0].tolist(), round(radius * 2**_SHIFT)
    cv2.circle(image, centre, size, colour, cv2.FILLED, cv2.LINE_AA, _SHIFT)


def slab(image: Image, box: Box, colour: Colour, radius: float = 8) -> None:
    """A rectangle with round corners."""
    left, top, right, bottom = box
    radius = min(radius, (right - left) / 2, (bottom - top) / 2)
    across, down = (right - radius, left + radius), (bottom - radius, top + radius)
    corners = [
        (across[0], down[0]),
        (across[1], down[0]),
        (across[1], down[1]),
        (across[0], down[1]),
    ]
    points = [
        (x + radius * np.cos(angle), y + radius * np.sin(angle))
        for quarter, (x, y) in enumerate(corners)
        for angle in np.linspace(quarter, quarter + 1, 6) * np.pi / 2
    ]
    polygon(image, points, colour)


def _fine(points: Sequence[Point]) -> Image:
    return np.asarray(np.round(np.array(points) * 2**_SHIFT), np.int32)
