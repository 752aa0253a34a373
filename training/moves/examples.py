"""An example for a spotting network holds a clip's unrolled pictures and the answers for them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simulator.common.arrays import Floats
from training.moves.networks import SECTORS
from training.table_clips.augmentation import augmented, kept_frames
from training.table_clips.clip import TrainingClip
from vision.table.spotting.moves import (
    DOWN,
    FLINCH_DRAWN_AFTER_S,
    SPREAD_RAD,
    SPREAD_S,
    STEP_S,
    Kind,
    round_bell,
    sector_angles,
)
from vision.table.spotting.polar import DIRECTIONS, unroll

_SECTOR_ANGLES = sector_angles(np.zeros(SECTORS))


class SpottingExample(NamedTuple):
    """`by_table` holds the answers of `by_sector` for the whole table."""

    pictures: Floats
    by_sector: Floats
    by_table: Floats


def cut_example(
    clip: TrainingClip,
    kinds: Sequence[Kind],
    delay_steps: int,
    most_steps: int,
    rng: np.random.Generator,
) -> SpottingExample:
    frames = kept_frames(clip, rng)
    times = clip.times[frames]
    first = rng.integers(max(1, np.searchsorted(times, times[-1] - most_steps * STEP_S)))
    count = min(most_steps, 1 + round((times[-1] - times[first]) / STEP_S))
    steps = times[first] + STEP_S * np.arange(count)
    chosen = frames[np.searchsorted(times, steps + STEP_S / 2, "right") - 1]
    turn, is_mirrored = int(rng.integers(DIRECTIONS)), rng.random() < 0.5
    rows = (np.arange(DIRECTIONS) - turn) % DIRECTIONS
    pictures = np.stack([unroll(clip.picture(frame)) for frame in chosen])
    pictures = pictures.take(DIRECTIONS - 1 - rows if is_mirrored else rows, axis=1)
    asked = steps - STEP_S * delay_steps
    by_sector = np.zeros((len(kinds) + 1, count, SECTORS), np.float32)
    by_table = np.zeros((count, len(kinds)), np.float32)
    for mark in clip.marks:
        if mark.kind not in kinds or mark.until < asked[0] > mark.t + 1 or mark.t > asked[-1] + 1:
            continue
        direction = (-1 if is_mirrored else 1) * mark.direction + turn * math.tau / DIRECTIONS
        there = round_bell(_SECTOR_ANGLES - direction, SPREAD_RAD)
        t = mark.t + FLINCH_DRAWN_AFTER_S * (mark.kind is Kind.FLINCH)
        then = np.exp(-0.5 * ((asked - t) / SPREAD_S[mark.kind]) ** 2)
        by_sector[kinds.index(mark.kind)] += np.outer(then, there)
        by_table[:, kinds.index(mark.kind)] += then
        if mark.kind is Kind.SLAP:
            by_sector[DOWN] += np.outer((asked >= mark.t) & (asked <= mark.until), there)
    return SpottingExample(
        augmented(pictures, chosen, rng), by_sector.clip(0, 1), by_table.clip(0, 1)
    )
