"""Checks the arm finder against the masks of real hands.

The finder follows movement and draws no outline, so a still shows it nothing. Each masked hand is
therefore lifted out of its photograph, and slid back into its place from the nearer edge. Its
forearm is not in the mask, and stays where it was.
"""

import cmath
import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from bench.real_pieces import masked_hands
from simulator.arrays import Pixels
from vision.frame import Camera
from vision.layout import Layout
from vision.moves import STEP_S, Kind
from vision.polar import unroll
from vision.spotter import HandSpotter
from vision.stopwatch import Landing, Stopwatch

LANDS_S, LUNGE_S, FILM_S = 0.8, 0.17, 1.3
SPAN_IN_HANDS, WAY_IN_HANDS = 0.45, 2.0
SAME_S, SAME_RAD = 0.1, math.radians(30)


@dataclass(frozen=True)
class Sighting:
    """Errors are None for a hand that was not found."""

    late_s: float | None
    astray_rad: float | None
    extra: int


def sight_real_hands(real: Path) -> list[Sighting]:
    hands = enumerate(masked_hands(real))
    return [_sight(*hand, LANDS_S + STEP_S * (0.37 * number % 1)) for number, hand in hands]


def _sight(photo: Pixels, mask: Pixels, lands: float) -> Sighting:
    (x, y), (width, height), degrees = cv2.minAreaRect(cv2.findNonZero(mask))
    length, size = max(width, height), photo.shape[1::-1]
    way = cmath.rect(1, math.radians(degrees + 90 * (height > width)))
    way *= math.copysign(1, ((complex(x, y) - complex(*size) / 2) / way).real)
    (left, top), (right, bottom) = ([x, y] + SPAN_IN_HANDS * length * np.array([[-1], [1]])) / size
    layout = Layout(Camera(None, {}), (left, top, right, bottom), *size)
    behind = cv2.inpaint(photo, cv2.dilate(mask, np.ones((7, 7), np.uint8)), 3, cv2.INPAINT_TELEA)

    def overview(t: float) -> Pixels:
        shift = (
            WAY_IN_HANDS * length * way * (1 - np.interp(t, (lands - LUNGE_S, lands), (0, 1)) ** 2)
        )
        warp = np.array([[1, 0, shift.real], [0, 1, shift.imag]])
        hand, where = (cv2.warpAffine(picture, warp, size) for picture in (photo, mask))
        return layout.overview.of(np.where(where[..., None] > 127, hand, behind))

    spotter, stopwatch = HandSpotter(0.0, unroll(overview(0))), Stopwatch(layout)
    landings: list[Landing] = []
    for t in np.arange(STEP_S, FILM_S, STEP_S).tolist():
        stopwatch.add(t, picture := overview(t))
        moves = spotter.process(t, unroll(picture))
        landings += [stopwatch.time(move) for move in moves if move.kind is Kind.SLAP]
    clear = [landing for landing in landings if landing.is_clear]
    for landing in clear:
        astray = abs(math.remainder(landing.direction - cmath.phase(way), math.tau))
        if abs(landing.t - lands) < SAME_S and astray < SAME_RAD:
            return Sighting(landing.t - lands, astray, len(clear) - 1)
    return Sighting(None, None, len(clear))
