"""This benchmark checks the arm finder against the masks of real hands.

The finder follows movement and draws no outline, so a still shows it nothing. Each masked hand is
therefore lifted out of its photograph, and slid back into its place from the nearer edge. Its
forearm is not in the mask and stays where it was, so a second run draws a plain one behind it.
"""

import cmath
import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from bench.common.real_samples import masked_hands
from bench.races.witnesses import card_reader
from engine.events import Slap
from engine.tacocat import EDITIONS
from simulator.common.arrays import Pixels
from vision.frame import Camera, Frame
from vision.table.spotting.moves import STEP_S
from vision.table.watcher import TableWatcher

LANDS_S, LUNGE_S, FILM_S = 0.8, 0.17, 1.3
SPAN_IN_HANDS, WAY_IN_HANDS, FOREARM_IN_HANDS = 0.45, 2.0, 0.42
SAME_S, SAME_RAD = 0.1, math.radians(30)


@dataclass(frozen=True)
class Sighting:
    """Errors are None for a hand that was not found."""

    late_s: float | None
    astray_rad: float | None
    extra: int


def sight_real_hands(real: Path, with_forearm: bool, every: int = 1) -> list[Sighting]:
    hands = list(enumerate(masked_hands(real)))[::every]
    return [
        _sight(*hand, LANDS_S + STEP_S * (0.37 * number % 1), with_forearm)
        for number, hand in hands
    ]


def _sight(photo: Pixels, mask: Pixels, lands: float, with_forearm: bool) -> Sighting:
    (x, y), (width, height), degrees = cv2.minAreaRect(cv2.findNonZero(mask))
    length, size = max(width, height), photo.shape[1::-1]
    way = cmath.rect(1, math.radians(degrees + 90 * (height > width)))
    way *= math.copysign(1, ((complex(x, y) - complex(*size) / 2) / way).real)
    (left, top), (right, bottom) = ([x, y] + SPAN_IN_HANDS * length * np.array([[-1], [1]])) / size
    seat, pile = complex(x, y) + length * way, (left, top, right, bottom)
    camera = Camera(pile, {"player": (seat.real / size[0], seat.imag / size[1])})
    behind = cv2.inpaint(photo, cv2.dilate(mask, np.ones((7, 7), np.uint8)), 3, cv2.INPAINT_TELEA)

    def picture_at(t: float) -> Pixels:
        shift = (
            WAY_IN_HANDS * length * way * (1 - np.interp(t, (lands - LUNGE_S, lands), (0, 1)) ** 2)
        )
        warp = np.array([[1, 0, shift.real], [0, 1, shift.imag]])
        hand, where = (cv2.warpAffine(picture, warp, size) for picture in (photo, mask))
        under = behind.copy()
        if with_forearm:
            ends = (complex(x, y) + shift + far * length * way for far in (0.4, 4))
            wrist, shoulder = ((round(end.real), round(end.imag)) for end in ends)
            cv2.line(
                under, wrist, shoulder, cv2.mean(photo, mask), round(FOREARM_IN_HANDS * length)
            )
        return np.where(where[..., None] > 127, hand, under)

    watcher = TableWatcher(camera, pile, card_reader(EDITIONS["classic"]))
    frames = (Frame(t, picture_at(t)) for t in np.arange(0, FILM_S, STEP_S).tolist())
    events = [event for frame in frames for event in watcher.process(frame)] + watcher.finish()
    slaps = [event for event in events if isinstance(event, Slap)]
    for slap in slaps:
        assert slap.evidence
        direction = math.radians(slap.evidence.direction)
        astray = abs(math.remainder(direction - cmath.phase(way), math.tau))
        if abs(slap.t - lands) < SAME_S and astray < SAME_RAD:
            return Sighting(slap.t - lands, astray, len(slaps) - 1)
    return Sighting(None, None, len(slaps))
