"""Holds the exports' colours, and draws smooth shapes."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.review.export.drawn_text import Colour
from vision.frame import Box, Image, Point

PAPER, WHITE = (244, 250, 253), (255, 255, 255)
INK, FAINT, RULE = (34, 32, 36), (96, 100, 106), (212, 220, 226)
_SHIFT = 4  # Points have so many bits below a pixel.


def colour_of(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return blue, green, red


def blank(width: int, height: int) -> Image:
    return np.full((height, width, 3), PAPER, np.uint8)


def with_margin(image: Image, margin: int, more_below: int = 0) -> Image:
    return cv2.copyMakeBorder(
        image, margin, margin + more_below, margin, margin, cv2.BORDER_CONSTANT, value=PAPER
    )


def line(image: Image, points: Sequence[Point], colour: Colour, thickness: int = 1) -> None:
    cv2.polylines(image, [_fixed_point(points)], False, colour, thickness, cv2.LINE_AA, _SHIFT)


def polygon(image: Image, points: Sequence[Point], colour: Colour) -> None:
    cv2.fillPoly(image, [_fixed_point(points)], colour, cv2.LINE_AA, _SHIFT)


def disc(image: Image, middle: Point, radius: float, colour: Colour) -> None:
    centre, size = _fixed_point([middle])[0].tolist(), round(radius * 2**_SHIFT)
    cv2.circle(image, centre, size, colour, cv2.FILLED, cv2.LINE_AA, _SHIFT)


def rounded_box(image: Image, box: Box, colour: Colour, radius: float = 8) -> None:
    left, top, right, bottom = box
    radius = min(radius, (right - left) / 2, (bottom - top) / 2)
    left, top, right, bottom = left + radius, top + radius, right - radius, bottom - radius
    corners = [(right, bottom), (left, bottom), (left, top), (right, top)]
    points = [
        (x + radius * np.cos(angle), y + radius * np.sin(angle))
        for quarter, (x, y) in enumerate(corners)
        for angle in np.linspace(quarter, quarter + 1, 6) * np.pi / 2
    ]
    polygon(image, points, colour)


def _fixed_point(points: Sequence[Point]) -> Image:
    return np.asarray(np.round(np.array(points) * 2**_SHIFT), np.int32)
