"""Examples for the landing network are landings as they are spotted, and decoys."""

import functools
import math
from typing import NamedTuple

import numpy as np

from simulator.common.arrays import Floats
from training.table_clips.augmentation import augmented, kept_frames
from training.table_clips.clip import MoveLabel, TrainingClip
from vision.table.slaps.corridor import cut, frames_round
from vision.table.spotting.moves import STEP_S, Kind

MOST_FROM_A_RACE, MOST_OF_ONE_MARK = 8, 2
NEARBY_S = 0.3  # landings this near share frames, which are then decoded once
DECOY_SHARE = 0.25
# How far off the spotting network is.
SLIP_S, SLIP_RAD = (0.01, 0.01, 0.025), math.radians(3)
# A decoy is no nearer than this to a landing.
APART_S, APART_RAD = 0.1, math.radians(15)
SEEN_AFTER_S = 0.13
# Another hand this near is a twin, which the spotter may not tell apart. That fades to none.
TWIN_S, TWIN_RAD = (0.06, 0.09), (math.radians(18), math.radians(26))


class LandingExample(NamedTuple):
    """Times are in steps from the middle slot. `right` is a half where the arm is a puppet's."""

    corridor: Floats
    lateness: Floats
    t: float
    skew: float
    covered: float
    has_landed: bool
    right: float
    twin: float
    twin_t: float


def cut_landings(clip: TrainingClip, rng: np.random.Generator) -> list[LandingExample]:
    marks = [m for m in clip.marks if clip.times[0] + 0.15 < m.t < clip.times[-1] - SEEN_AFTER_S]
    if not marks:
        return []
    frames, picture = kept_frames(clip, rng), functools.cache(clip.picture)
    moment, landings = marks[rng.integers(len(marks))].t, []
    nearby = [mark for mark in marks if abs(mark.t - moment) < NEARBY_S]
    for place in rng.permutation(MOST_OF_ONE_MARK * len(nearby))[:MOST_FROM_A_RACE]:
        mark = nearby[place % len(nearby)]
        has_landed = mark.kind is Kind.SLAP and rng.random() > DECOY_SHARE
        t = mark.t + rng.normal(0, rng.choice(SLIP_S))
        direction = mark.direction + rng.normal(0, SLIP_RAD)
        if not has_landed:
            t, direction = _decoy(mark, rng)
            if any(_is_near(other, t, direction) for other in clip.marks):
                continue
        slots, lateness = frames_round(clip.times[frames], t)
        chosen, zoom = frames[slots], math.exp(rng.normal(0, 0.08))
        shift = complex(*rng.normal(0, 0.08, 2))
        corridor = cut([picture(frame) for frame in chosen], direction, zoom, shift)
        mirror = rng.choice([-1, 1])
        corridor = augmented(corridor[:, ::mirror], chosen, rng)
        twin, twin_t = max((_twin_likeness(mark, other), other.t) for other in clip.marks)
        middle = clip.times[chosen[len(chosen) // 2]]
        steps, twin_steps = (mark.t - middle) / STEP_S, (twin_t - middle) / STEP_S
        skew, right = mark.skew / zoom / STEP_S, (1 + mirror * mark.side) / 2
        landings.append(
            LandingExample(
                corridor, lateness, steps, skew, mark.covered, has_landed, right, twin, twin_steps
            )
        )
    return landings


def _twin_likeness(mark: MoveLabel, other: MoveLabel) -> float:
    if other is mark or other.kind is not Kind.SLAP:
        return 0.0
    angle = abs(math.remainder(mark.direction - other.direction, math.tau))
    in_time = np.interp(abs(mark.t - other.t), TWIN_S, (1, 0))
    return float(in_time * np.interp(angle, TWIN_RAD, (1, 0)))


def _decoy(mark: MoveLabel, rng: np.random.Generator) -> tuple[float, float]:
    """Returns the time and direction of another move, a slap's arm off time, or another arm."""
    if mark.kind is not Kind.SLAP:
        return mark.t + rng.normal(0, 0.07), mark.direction + rng.normal(0, SLIP_RAD)
    side, draw = rng.choice([-1, 1]), rng.random()
    if draw < 0.4:
        return mark.t + side * rng.uniform(APART_S, 0.35), mark.direction + rng.normal(0, SLIP_RAD)
    aside = rng.uniform(APART_RAD, 3 * APART_RAD if draw < 0.75 else math.pi)
    return mark.t + rng.normal(0, 0.03), mark.direction + side * aside


def _is_near(mark: MoveLabel, t: float, direction: float) -> bool:
    is_along = abs(math.remainder(mark.direction - direction, math.tau)) < APART_RAD
    return mark.kind is Kind.SLAP and is_along and abs(mark.t - t) < APART_S
