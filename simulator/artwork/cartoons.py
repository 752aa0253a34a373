"""This module draws our own outlined cartoons of the characters.

Shapes are given in a square from -1 to 1, with y downwards.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np
from PIL import ImageDraw

from simulator.common.arrays import Floats

Colour = tuple[int, int, int]
Points = Sequence[tuple[float, float]]

INK: Colour = (28, 24, 26)
WHITE: Colour = (250, 248, 242)
PINK: Colour = (240, 150, 160)
RED: Colour = (215, 65, 50)
YELLOW: Colour = (250, 210, 80)
GREEN: Colour = (105, 180, 70)
BROWN: Colour = (150, 100, 60)
TAN: Colour = (225, 180, 120)
GREY: Colour = (165, 165, 172)
CHARCOAL: Colour = (80, 78, 88)
BLUE: Colour = (115, 165, 215)


class CartoonPen:
    """A pen draws in one artist's manner: their lean, proportions, line, palette and eyes."""

    def __init__(
        self,
        canvas: ImageDraw.ImageDraw,
        centre: tuple[float, float],
        radius: float,
        rng: np.random.Generator,
    ) -> None:
        self.rng = rng
        self._canvas, self._centre = canvas, np.array(centre)
        lean = rng.uniform(-0.3, 0.3)
        turn = np.array([[math.cos(lean), -math.sin(lean)], [math.sin(lean), math.cos(lean)]])
        stretch = np.diag([rng.choice([-1, 1]) * rng.uniform(0.88, 1.05), rng.uniform(0.9, 1.1)])
        self._to_card = radius * stretch @ turn
        self._line_px = max(round(radius * rng.uniform(0.025, 0.055)), 1)
        self._tint = rng.uniform(0.88, 1.08, 3)
        self._wobble_phase = rng.uniform(0, 2 * math.pi, 2)
        self._eye_radius = rng.uniform(0.05, 0.12)

    def shape(self, points: Points | Floats, colour: Colour) -> None:
        tinted = tuple(int(value) for value in np.clip(colour * self._tint, 0, 255))
        outline = self._place(points)
        self._canvas.polygon(outline, fill=tinted)
        self._canvas.line([*outline, *outline[:2]], fill=INK, width=self._line_px, joint="curve")

    def oval(self, x: float, y: float, across: float, down: float, colour: Colour) -> None:
        self.shape(_arc(x, y, across, down, 0, 350), colour)

    def stroke(self, points: Points | Floats) -> None:
        self._canvas.line(self._place(points), fill=INK, width=self._line_px, joint="curve")

    def face(self, x: float, y: float, half_width: float) -> None:
        size = self._eye_radius
        for side in (-1, 1):
            self.oval(x + side * half_width, y, size, size * 1.15, WHITE)
            self.oval(x + side * half_width, y + size / 4, size / 2.5, size / 2.5, INK)
        self.stroke(_arc(x, y + 0.2, half_width * 0.7, self.rng.uniform(0.06, 0.16), 15, 165))

    def _place(self, points: Points | Floats) -> list[tuple[float, float]]:
        drawn = np.array(points, float)
        drawn += 0.035 * np.sin(4 * drawn[:, ::-1] + self._wobble_phase)
        return [(x, y) for x, y in drawn @ self._to_card + self._centre]


def _arc(x: float, y: float, across: float, down: float, start: float, end: float) -> Floats:
    angles = np.radians(np.linspace(start, end, 28))
    return np.column_stack([x + across * np.cos(angles), y + down * np.sin(angles)])


def _taco(pen: CartoonPen) -> None:
    for index, (x, y) in enumerate(_arc(0, 0.45, 0.82, 0.98, 195, 345)[::3]):
        pen.oval(x, y, 0.18, 0.18, (GREEN, RED, GREEN, BROWN)[index % 4])
    pen.shape(_arc(0, 0.55, 0.92, 0.98, 180, 360), YELLOW)
    pen.face(0, 0.05, 0.28)


def _cat(pen: CartoonPen) -> None:
    fur = (GREY, TAN, WHITE, (240, 160, 70))[pen.rng.integers(4)]
    pen.oval(0.65, 0.45, 0.12, 0.42, fur)
    pen.oval(0, 0.5, 0.55, 0.48, fur)
    for side in (-1, 1):
        pen.shape([(side * 0.6, -0.3), (side * 0.6, -0.98), (side * 0.12, -0.65)], fur)
        pen.oval(side * 0.24, 0.9, 0.17, 0.1, WHITE)
    pen.oval(0, -0.22, 0.66, 0.52, fur)
    pen.shape([(-0.07, -0.17), (0.07, -0.17), (0, -0.08)], PINK)
    for side in (-1, 1):
        for droop in (-0.12, 0.08):
            pen.stroke([(side * 0.42, -0.1), (side * 0.9, -0.1 + droop)])
    pen.face(0, -0.3, 0.27)


def _goat(pen: CartoonPen) -> None:
    fur = (WHITE, TAN, GREY)[pen.rng.integers(3)]
    for side in (-1, 1):
        pen.shape(
            [(side * 0.1, -0.5), (side * 0.25, -0.9), (side * 0.6, -1), (side * 0.36, -0.45)], BROWN
        )
        pen.oval(side * 0.62, -0.25, 0.32, 0.13, fur)
    pen.shape([(-0.2, 0.55), (0.2, 0.55), (0.03, 1)], GREY)
    pen.oval(0, 0, 0.45, 0.65, fur)
    pen.oval(0, 0.42, 0.26, 0.18, PINK)
    pen.face(0, -0.15, 0.22)


def _cheese(pen: CartoonPen) -> None:
    pen.shape([(-0.9, -0.15), (0.35, -0.75), (0.9, -0.25)], (252, 230, 130))
    pen.shape([(-0.9, -0.15), (0.9, -0.25), (0.9, 0.6), (-0.9, 0.7)], YELLOW)
    for x, y in ((-0.66, 0.45), (0.66, 0.02), (0.55, 0.42), (0.3, -0.45)):
        size = pen.rng.uniform(0.07, 0.13)
        pen.oval(x, y, size, size, (225, 165, 50))
    pen.face(-0.08, 0.12, 0.25)


def _pizza(pen: CartoonPen) -> None:
    pen.shape([(-0.72, -0.62), (0.72, -0.62), (0, 1)], YELLOW)
    pen.oval(0, -0.7, 0.82, 0.19, TAN)
    for x, y in ((-0.4, -0.36), (0.42, -0.36), (0.02, 0.52)):
        pen.oval(x, y, 0.11, 0.11, RED)
    pen.face(0, -0.1, 0.2)


def _gorilla(pen: CartoonPen) -> None:
    pen.oval(0, 0.4, 0.68, 0.58, CHARCOAL)
    pen.oval(0, 0.48, 0.36, 0.36, GREY)
    for side in (-1, 1):
        pen.oval(side * 0.72, 0.3, 0.24, 0.5, CHARCOAL)
        pen.oval(side * 0.38, 0.42, 0.19, 0.17, CHARCOAL)
        pen.oval(side * 0.48, -0.45, 0.11, 0.13, GREY)
    pen.oval(0, -0.48, 0.46, 0.5, CHARCOAL)
    pen.oval(0, -0.38, 0.34, 0.32, GREY)
    pen.face(0, -0.5, 0.17)


def _groundhog(pen: CartoonPen) -> None:
    for side in (-1, 1):
        pen.oval(side * 0.38, -0.72, 0.14, 0.14, BROWN)
    pen.oval(0, 0, 0.56, 0.85, BROWN)
    pen.oval(0, 0.4, 0.32, 0.36, TAN)
    pen.shape(_arc(0, 0.95, 0.95, 0.36, 180, 360), (110, 80, 55))
    pen.shape([(-0.08, -0.15), (0.08, -0.15), (0.08, 0.04), (-0.08, 0.04)], WHITE)
    pen.face(0, -0.45, 0.22)


def _narwhal(pen: CartoonPen) -> None:
    pen.shape([(-0.42, -0.15), (-0.62, -1.05), (-0.16, -0.22)], YELLOW)
    pen.shape([(0.4, 0.55), (0.98, -0.3), (0.76, -0.12), (0.52, -0.36), (0.55, 0.1)], BLUE)
    pen.oval(-0.12, 0.3, 0.76, 0.54, BLUE)
    pen.oval(0.2, 0.72, 0.24, 0.12, WHITE)
    pen.face(-0.28, 0.18, 0.24)


def _moose(pen: CartoonPen) -> None:
    for side in (-1, 1):
        antler = [(0.2, -0.45), (0.4, -0.95), (0.55, -0.68), (0.75, -0.98), (0.98, -0.55)]
        pen.shape([(side * x, y) for x, y in antler], TAN)
    pen.oval(0, -0.1, 0.4, 0.5, BROWN)
    pen.oval(0, 0.52, 0.52, 0.4, BROWN)
    pen.face(0, -0.2, 0.2)


def _panda(pen: CartoonPen) -> None:
    pen.oval(0, 0.52, 0.6, 0.46, WHITE)
    for side in (-1, 1):
        pen.oval(side * 0.5, -0.75, 0.2, 0.2, CHARCOAL)
        pen.oval(side * 0.55, 0.45, 0.18, 0.32, CHARCOAL)
    pen.oval(0, -0.3, 0.62, 0.52, WHITE)
    for side in (-1, 1):
        pen.oval(side * 0.26, -0.34, 0.17, 0.2, CHARCOAL)
    pen.face(0, -0.35, 0.26)


def _flapjack(pen: CartoonPen) -> None:
    for x, y in ((0.04, 0.6), (-0.05, 0.3), (0.03, 0), (0, -0.3)):
        pen.oval(x, y, 0.88, 0.32, TAN)
    pen.shape([(-0.22, -0.75), (0.2, -0.8), (0.25, -0.5), (-0.2, -0.48)], YELLOW)
    pen.face(0, -0.3, 0.3)


def _sea_lion(pen: CartoonPen) -> None:
    pen.shape([(0.5, 0.7), (0.98, 0.3), (0.95, 0.9)], GREY)
    pen.shape([(-0.6, -0.3), (0.05, -0.3), (0.7, 0.8), (-0.65, 0.85)], GREY)
    pen.oval(-0.6, 0.6, 0.34, 0.13, CHARCOAL)
    pen.oval(-0.28, -0.35, 0.42, 0.36, GREY)
    pen.oval(0.3, -0.75, 0.22, 0.22, RED)
    pen.face(-0.28, -0.42, 0.18)


CARTOONS: dict[str, Callable[[CartoonPen], None]] = {
    "taco": _taco,
    "cat": _cat,
    "goat": _goat,
    "cheese": _cheese,
    "pizza": _pizza,
    "gorilla": _gorilla,
    "groundhog": _groundhog,
    "narwhal": _narwhal,
    "moose": _moose,
    "panda": _panda,
    "flapjack": _flapjack,
    "sea_lion": _sea_lion,
}
