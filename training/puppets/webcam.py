"""This module films a puppet play through a poor camera."""

import cmath
import math
from dataclasses import replace

import cv2
import numpy as np

from simulator.common.arrays import Floats, Pixels
from simulator.common.seeds import random_stream
from simulator.optics.surroundings import mottle
from training.puppets import cut_outs
from training.puppets.director import Director
from training.puppets.stage import SIDE_PX, PuppetStage
from training.table_clips.clip import CENTRE_SLIP_M, SPAN_M, TrainingClip, make_clip
from vision.table.spotting.moves import Kind
from vision.table.view.overview import SPAN_PX as OVERVIEW_SPAN_PX
from vision.table.view.overview import Overview

SECONDS = 7
SPAN_PX = OVERVIEW_SPAN_PX + 1
_SIZE = (SIDE_PX, SIDE_PX)


def puppet_clips(seed: int) -> list[TrainingClip]:
    rng = random_stream(seed, "puppets")
    return _film(rng, Kind.SLAP if rng.random() < 0.55 else None)


def flinching_puppet_clips(seed: int) -> list[TrainingClip]:
    return _film(random_stream(seed, "flinching puppets"), Kind.FLINCH)


def _film(rng: np.random.Generator, drill: Kind | None) -> list[TrainingClip]:
    px_per_mm = SPAN_PX / (1000 * rng.triangular(*SPAN_M))
    stage, webcam = PuppetStage(rng, px_per_mm), _Webcam(rng, px_per_mm)
    play = Director(rng, px_per_mm, SECONDS, stage.shows_height, drill)
    times = np.arange(0, SECONDS, 1 / rng.choice([30, 25, 20], p=[0.85, 0.12, 0.03]))
    times = times[rng.random(len(times)) >= rng.choice([0, 0, 0.03])]
    pictures = (webcam.see(stage.picture_at(t, play.cards, play.arms), t) for t in times)
    marks = (replace(mark, direction=webcam.seen(mark.direction)) for mark in play.marks)
    return [make_clip(pictures, times, marks)]


class _Webcam:
    def __init__(self, rng: np.random.Generator, px_per_mm: float) -> None:
        self._rng = rng
        x, y = SIDE_PX / 2 + rng.normal(0, 1000 * CENTRE_SLIP_M * px_per_mm, 2)
        self._view = Overview((x, y), SPAN_PX, *_SIZE)
        self._squash = rng.triangular(0.65, 1, 1)  # a camera that looks from aside
        self._tremble_px = rng.choice([0, 0, 0.04, 0.2])
        self._bump_at, self._bump_px = self._perhaps_at(0.12), rng.normal(0, 3, 2)
        self._lamp_at, self._lamp_gain = self._perhaps_at(0.2), rng.uniform(0.6, 1.4)
        self._flicker = rng.choice([0, 0, 0.01, 0.04])
        self._passing_shade = rng.choice([0, 0, 0.12, 0.2]) * mottle(
            rng, (12, 4), (3 * SIDE_PX, SIDE_PX)
        )
        self._in_frame = np.zeros((SIDE_PX, SIDE_PX, 1), np.float32)
        top, bottom, left, right = (SPAN_PX * rng.triangular(-6, -1, 3.1, 4)).clip(0).astype(int)
        self._in_frame[top : SIDE_PX - bottom, left : SIDE_PX - right] = 1
        self._stray_at, self._stray_s = self._perhaps_at(0.3), rng.uniform(0.5, 4)
        self._stray_colour = cut_outs.any_colour(rng).tolist()
        spot = complex(x, y) + cmath.rect(SPAN_PX * rng.uniform(1.3, 3), rng.uniform(0, math.tau))
        sides = (SPAN_PX * rng.uniform(1, 4), SPAN_PX * rng.uniform(0.3, 1))
        outline = (
            (spot.real, spot.imag),
            sides,
            math.degrees(cmath.phase(spot - complex(x, y))) + 90,
        )
        self._stray_corners = cv2.boxPoints(outline).astype(np.int32)

    def seen(self, direction: float) -> float:
        return math.atan2(self._squash * math.sin(direction), math.cos(direction))

    def see(self, scene: Pixels, t: float) -> Pixels:
        rng = self._rng
        if 0 <= t - self._stray_at < self._stray_s:  # a patch of sun, or something put down
            cv2.fillConvexPoly(scene, self._stray_corners, self._stray_colour)
        x, y = rng.normal(0, self._tremble_px, 2) + self._bump_px * (t > self._bump_at)
        lens = np.array([[1, 0, x], [0, self._squash, y + (1 - self._squash) * SIDE_PX / 2]])
        scene = cv2.warpAffine(scene, lens, _SIZE, borderMode=cv2.BORDER_REPLICATE)
        lit = cv2.multiply(scene, cv2.merge([self._light(t)] * 3), dtype=cv2.CV_8U)
        return self._view.of(lit)

    def _light(self, t: float) -> Floats:
        gain = np.interp(t - self._lamp_at, (0, 0.15), (1, self._lamp_gain))
        gain *= 1 + self._rng.normal(0, self._flicker)
        drift = round(2 * SIDE_PX * t / SECONDS)
        shade = self._passing_shade[:, drift : drift + SIDE_PX, None]
        return np.asarray((1 + shade) * gain * self._in_frame, np.float32)

    def _perhaps_at(self, chance: float) -> float:
        return self._rng.uniform(0, SECONDS) if self._rng.random() < chance else math.inf
