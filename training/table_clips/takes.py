"""A take is a stretch of a script, filmed small, with all that is known of it."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from simulator.common.arrays import Floats, Pixels
from simulator.common.seeds import random_stream
from simulator.motion.choreography import Choreography
from simulator.optics.camera import PinholeCamera, choose_camera
from simulator.optics.hard_conditions import with_hard_conditions
from simulator.optics.messy_conditions import with_messy_conditions
from simulator.optics.sensor import Sensor
from simulator.optics.surroundings import choose_surroundings
from simulator.people.arm import RiggedArm
from simulator.people.messy_players import with_habits
from simulator.people.players import SeatedPlayer, seat_players
from simulator.rendering.table_scene import TableScene
from simulator.scripts.acts import GESTURE_OF_CARD, Script, ScriptedFlip, ScriptedSlap, SlapStyle
from simulator.scripts.drills import GAP_BANDS_S, RacePlan, race_drill
from simulator.scripts.games import Span
from simulator.scripts.gesture_drills import GestureMistake, special_drill
from simulator.scripts.habits import PICTURE_HABITS, Habit
from vision.table.spotting.moves import STEP_S

SIZE = (400, 224)  # an overview throws finer detail away
_RACES_A_DRILL = 7
_FOREARM_HEIGHT_M = 0.08
_HABIT_SHARE, _SLOPPY_SHARE = 0.22, 0.7
_WIDENINGS = (0.6, 1.7)  # Gestures are best judged by a camera that shows the resting hands.
# Knocks and claps are made nearest to the pile.
_CARDS = (*GESTURE_OF_CARD, "groundhog", "groundhog", "gorilla")
_MISTAKES = (None, GestureMistake.HASTY, GestureMistake.FORGOTTEN, *[GestureMistake.IDLE] * 3)


class Take(NamedTuple):
    script: Script
    players: Sequence[SeatedPlayer]
    camera: PinholeCamera
    choreography: Choreography
    times: list[float]
    frames: list[Pixels]


def takes(
    script: Script, stretches: Sequence[Span], rng: np.random.Generator, widening: float = 1.0
) -> Iterator[Take]:
    seed = script.seed
    camera = choose_camera(seed, SIZE, rng.choice([30, 25, 15], p=[0.82, 0.08, 0.1]))
    camera = camera.raised(widening)
    camera, room = with_hard_conditions(seed, camera, choose_surroundings(seed), script.duration)
    camera, room = with_messy_conditions(script, camera, room)
    camera = replace(camera, noise_levels=camera.noise_levels / 2, softness_px=0.4)
    players = with_habits(script, seat_players(seed, script.players, camera))
    sensor = Sensor(seed, camera, room)
    all_times = sensor.frame_times(script.duration)
    with closing(TableScene(script, players, camera, room)) as scene:
        for start, end in stretches:
            times = [t for t in all_times if start <= t <= end]
            frames = [
                cv2.cvtColor(sensor.develop(scene.picture_at(t), t), cv2.COLOR_YUV2BGR_I420)
                for t in times
            ]
            yield Take(script, players, camera, scene.choreography, times, frames)


def special_takes(seed: int) -> Iterator[Take]:
    """Films one race on a special card, in which up to half of the players make no gesture."""
    rng = random_stream(seed, "training specials")
    players, mistake = int(rng.integers(2, 9)), _MISTAKES[rng.integers(len(_MISTAKES))]
    cards = [(_CARDS[rng.integers(len(_CARDS))], mistake)]
    script = special_drill(seed, players, cards, _SLOPPY_SHARE, (players + 1) // 2)
    habits = (h for h in PICTURE_HABITS if rng.random() < _HABIT_SHARE and h is not Habit.MIRRORED)
    script = replace(script, habits=frozenset(habits))
    (flip,) = (act for act in script.acts if isinstance(act, ScriptedFlip))
    last = max(act.t for act in script.acts if isinstance(act, ScriptedSlap))
    start = flip.t - (0.7 if rng.random() < 0.25 else 0.25)
    widening = max(rng.uniform(*_WIDENINGS), 1.0)
    return takes(script, [(start, min(last + 11 * STEP_S, script.duration))], rng, widening)


def race_takes(seed: int) -> Iterator[Take]:
    rng = random_stream(seed, "training races")
    return _race_takes(seed, int(rng.choice([3, 4, 5, 6, 7, 7, 8, 8])), None, rng)


def duel_takes(seed: int) -> Iterator[Take]:
    """With no stack to land on, and often short of the middle, a slap looks most like a flinch."""
    return _race_takes(seed, 2, seed % 3 > 0, random_stream(seed, "training duels"))


def crowd_takes(seed: int) -> Iterator[Take]:
    """Other races have too few arms that land along each other."""
    return _race_takes(seed, 8 - (seed % 4 == 0), None, random_stream(seed, "crowds"), crowd=True)


def arm_direction(camera: PinholeCamera, centre: Floats, arm: RiggedArm) -> float:
    """Returns the direction of its shoulder from that place in the picture."""
    x, y = camera.project(np.array([*arm.shoulder[:2], _FOREARM_HEIGHT_M])) - centre
    return float(np.arctan2(y, x))


def _race_takes(
    seed: int, players: int, beside: bool | None, rng: np.random.Generator, crowd: bool = False
) -> Iterator[Take]:
    """Only the races are filmed, and most of them without their flip."""
    styles = [*SlapStyle, SlapStyle.PLAIN, SlapStyle.PLAIN, SlapStyle.FROM_ABOVE, SlapStyle.HOVER]
    races = [
        RacePlan(
            GAP_BANDS_S[rng.integers(len(GAP_BANDS_S))], styles[rng.integers(len(styles))], beside
        )
        for _ in range(_RACES_A_DRILL)
    ]
    script = race_drill(seed, players, [replace(race, crowd=crowd) for race in races])
    flips = [act for act in script.acts if isinstance(act, ScriptedFlip)]
    stretches = []
    for flip, outcome in zip(flips, script.outcomes, strict=True):
        first = flip.shown + (outcome.covered_after or 0)
        is_whole = rng.random() < 0.2
        stretches.append((flip.t - 0.7 if is_whole else first - 0.4, outcome.t + 0.27))
    return takes(script, stretches, random_stream(seed, "training"))
