"""A script's habits may change the cloth, shake the camera, or mirror its picture."""

from dataclasses import replace

import numpy as np

from simulator.common.seeds import random_stream
from simulator.optics.camera import PinholeCamera
from simulator.optics.surroundings import CHECK_COLOURS, Surroundings
from simulator.scripts.acts import Script, ScriptedSlap
from simulator.scripts.habits import Habit

# A camera on an arm that is clamped to the table swings by 2 to 9 pixels of 720.
SHAKE_SHARE_OF_HEIGHT = (0.003, 0.012)
GENTLE_SHAKE_SHARE = 0.2


def with_messy_conditions(
    script: Script, camera: PinholeCamera, room: Surroundings
) -> tuple[PinholeCamera, Surroundings]:
    rng = random_stream(script.seed, "messy conditions")
    if Habit.CHECKED_CLOTH in script.habits:
        colour = CHECK_COLOURS[rng.integers(len(CHECK_COLOURS))]
        room = replace(room, table="checked", table_colour=colour)
    if Habit.SHAKING_CAMERA in script.habits:
        usual, bearing = rng.uniform(*SHAKE_SHARE_OF_HEIGHT), rng.uniform(0, 2 * np.pi)
        shakes = []
        for slap in (act for act in script.acts if isinstance(act, ScriptedSlap)):
            for t in filter(None, (slap.t, slap.again)):
                size = usual * rng.uniform(0.5, 1.2) * (GENTLE_SHAKE_SHARE if slap.gentle else 1)
                swing = size * np.exp(1j * (bearing + rng.normal(0, 0.3)))
                shakes.append((t, float(swing.real), float(swing.imag)))
        camera = replace(camera, shakes=tuple(shakes))
    if Habit.MIRRORED in script.habits:
        camera = replace(camera, mirrors=True)
    return camera, room
