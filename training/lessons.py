"""Cuts a clip into a lesson: pictures, disguised a little, and the answers for them."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from simulator.arrays import Floats, Pixels
from training.clips import Clip
from training.network import SECTORS
from vision.moves import (
    DELAY_STEPS,
    DOWN,
    SPREAD_RAD,
    SPREAD_S,
    STEP_S,
    Kind,
    round_bell,
    sector_angles,
)
from vision.polar import DIRECTIONS

STEPS = 88
_SECTOR_ANGLES = sector_angles(np.zeros(SECTORS))
_NOISE = np.random.default_rng(0).standard_normal(4_000_000, np.float32)


class Lesson(NamedTuple):
    pictures: Floats
    by_sector: Floats
    by_table: Floats


def cut_lesson(clip: Clip, rng: np.random.Generator) -> Lesson:
    chosen = _choose_frames(clip, rng)
    turn, is_mirrored = int(rng.integers(DIRECTIONS)), rng.random() < 0.5
    rows = (np.arange(DIRECTIONS) - turn) % DIRECTIONS
    pictures = clip.pictures[chosen].take(DIRECTIONS - 1 - rows if is_mirrored else rows, axis=1)
    asked = clip.times[chosen[0]] + STEP_S * (np.arange(STEPS) - DELAY_STEPS)
    by_sector, by_table = (
        np.zeros((4, STEPS, SECTORS), np.float32),
        np.zeros((STEPS, 2), np.float32),
    )
    for mark in clip.marks:
        if mark.until < asked[0] > mark.t + 1 or mark.t > asked[-1] + 1:
            continue
        direction = (-1 if is_mirrored else 1) * mark.direction + turn * math.tau / DIRECTIONS
        there = round_bell(_SECTOR_ANGLES - direction, SPREAD_RAD)
        then = np.exp(-0.5 * ((asked - mark.t) / SPREAD_S[mark.kind]) ** 2)
        by_sector[mark.kind] += np.outer(then, there)
        if mark.kind is Kind.SLAP:
            by_sector[DOWN] += np.outer((asked >= mark.t) & (asked <= mark.until), there)
        else:
            by_table[:, mark.kind - 1] += then
    return Lesson(_disguised(pictures, chosen, rng), by_sector.clip(0, 1), by_table.clip(0, 1))


def _choose_frames(clip: Clip, rng: np.random.Generator) -> Pixels:
    """The frame nearest to each step. Some lessons have only every other one, as in dim light."""
    frames = np.arange(len(clip.times))[:: 2 if rng.random() < 0.12 else 1]
    times = clip.times[frames]
    first = rng.integers(max(1, np.searchsorted(times, times[-1] - STEPS * STEP_S)))
    steps = times[first] + STEP_S * np.arange(STEPS)
    return np.asarray(frames[np.searchsorted(times, steps + STEP_S / 2, "right") - 1])


def _disguised(pictures: Pixels, frames: Pixels, rng: np.random.Generator) -> Floats:
    """In other colours, light and noise."""
    mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.25 else np.eye(3)
    mix = (mix + rng.uniform(-0.3, 0.4) * (1 / 3 - mix)) * rng.normal(1, 0.07, (3, 1))
    curve = 255 * rng.triangular(0.35, 1, 1.3) * np.linspace(0, 1, 256) ** rng.uniform(0.75, 1.5)
    sheet = cv2.transform(pictures.reshape(STEPS, -1, 3), mix)
    lit = cv2.LUT(sheet, curve.clip(0, 255).astype(np.float32)).reshape(pictures.shape)
    size, level = lit[0].size, np.float32(rng.triangular(0, 0.5, 3.5))
    # A repeated frame repeats its noise.
    starts = rng.integers(len(_NOISE) - size, size=frames[-1] + 1)[frames]
    for picture, start in zip(lit, starts, strict=True):
        picture += level * _NOISE[start : start + size].reshape(picture.shape)
    return np.asarray(np.maximum(lit, 0, out=lit))
