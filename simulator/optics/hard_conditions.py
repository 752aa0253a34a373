"""Dim light, passing shadows and a bumped camera make a table hard to watch."""

from dataclasses import replace

import numpy as np

from simulator.common.seeds import random_stream
from simulator.optics.camera import PinholeCamera
from simulator.optics.surroundings import Surroundings

DIM_SHARE, SHADOWED_SHARE, BUMPED_SHARE = 0.15, 0.25, 0.12
DIM_LIGHT_LEVEL = (0.25, 0.45)
DIM_NOISE_LEVELS = (4.0, 7.0)
BUMP_SHARE_OF_HEIGHT = (0.005, 0.04)


def dimmed(
    seed: int, camera: PinholeCamera, room: Surroundings
) -> tuple[PinholeCamera, Surroundings]:
    """Dim the light. The camera answers with its longest exposure, and with noise."""
    rng = random_stream(seed, "dim light")
    noise, light = rng.uniform(*DIM_NOISE_LEVELS), rng.uniform(*DIM_LIGHT_LEVEL)
    camera = replace(camera, exposure_s=0.95 / camera.fps, noise_levels=noise)
    return camera, replace(room, light_level=light)


def with_hard_conditions(
    seed: int, camera: PinholeCamera, room: Surroundings, seconds: float
) -> tuple[PinholeCamera, Surroundings]:
    """Add the hard conditions that the seed chooses, if any. A bump comes within `seconds`."""
    rng = random_stream(seed, "hardships")
    if rng.random() < DIM_SHARE:
        camera, room = dimmed(seed, camera, room)
    if rng.random() < SHADOWED_SHARE:
        room = replace(room, passing_shadow=rng.uniform(0.15, 0.45))
    if rng.random() < BUMPED_SHARE:
        bump = rng.uniform(*BUMP_SHARE_OF_HEIGHT) * np.exp(2j * np.pi * rng.random())
        camera = replace(camera, bumped_at=rng.uniform(0, seconds), bump=(bump.real, bump.imag))
    return camera, room
