"""This module makes training clips from the simulator's 3D games and drills."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

import cv2
import numpy as np

from simulator.common.arrays import Floats
from simulator.common.seeds import random_stream
from simulator.motion.choreography import Choreography
from simulator.motion.hands import HandPlanner
from simulator.optics.camera import PinholeCamera, choose_camera
from simulator.optics.hard_conditions import with_hard_conditions
from simulator.optics.messy_conditions import with_messy_conditions
from simulator.optics.sensor import Sensor
from simulator.optics.surroundings import choose_surroundings
from simulator.people.arm import PLACE, RiggedArm
from simulator.people.messy_players import with_habits
from simulator.people.players import SeatedPlayer, seat_players
from simulator.rendering.table_scene import TableScene
from simulator.scripts.acts import Script, ScriptedFlinch, ScriptedFlip, ScriptedGather, SlapStyle
from simulator.scripts.drills import GAP_BANDS_S, RacePlan, foul_drill, race_drill
from simulator.scripts.games import Span, write_script
from simulator.scripts.habits import Habit
from simulator.scripts.messy import messy_script
from training.table_clips.clip import (
    CENTRE_SLIP_M,
    COVERED_AFTER_S,
    SPAN_M,
    MoveLabel,
    TrainingClip,
    coverage,
    make_clip,
)
from vision.table.spotting.moves import Kind
from vision.table.view.overview import Overview

SIZE = (400, 224)  # an overview throws finer detail away
GAME_SECONDS = 17
HABIT_SHARE = 0.5  # of messy games that have any one habit
RACES_A_DRILL = 7
MARKINGS = 2  # filming is slow, so each film is cut for more than one marking of the pile
FOREARM_HEIGHT_M = 0.08


def game_clips(seed: int) -> list[TrainingClip]:
    rng = random_stream(seed, "training game")
    script = write_script(
        seed,
        players=int(rng.integers(3, 9)),
        max_seconds=GAME_SECONDS,
        fast=rng.random() < 0.4,
        match_rate=0.38,
        special_rate=0.1,
        foul_rate=0.15,
    )
    return _film(script, [(0, script.duration)])


def messy_clips(seed: int) -> list[TrainingClip]:
    """Tidying, cups and heads have no label, so the networks learn that they are no move.

    The camera never mirrors here, since every example is mirrored by chance as it is cut.
    """
    rng = random_stream(seed, "training mess")
    script = messy_script(
        seed,
        players=int(rng.integers(3, 9)),
        habits=[h for h in Habit if rng.random() < HABIT_SHARE and h is not Habit.MIRRORED],
        max_seconds=GAME_SECONDS,
        match_rate=0.25,
    )
    return _film(script, [(0, script.duration)])


def foul_clips(seed: int) -> list[TrainingClip]:
    script = foul_drill(seed, 2 + seed % 6, 6, "false_slap")
    return _film(script, [(0, script.duration)])


def flinch_clips(seed: int) -> list[TrainingClip]:
    script = foul_drill(seed, 4 + seed % 3, 9, None, flinchers=3)
    flips = (act for act in script.acts if isinstance(act, ScriptedFlip))
    return _film(script, [(flip.t - 0.5, flip.t + 0.9) for flip in flips])


def race_clips(seed: int) -> list[TrainingClip]:
    rng = random_stream(seed, "training races")
    return _race_clips(seed, int(rng.choice([3, 4, 5, 6, 7, 7, 8, 8])), None, rng)


def duel_clips(seed: int) -> list[TrainingClip]:
    """With no stack to land on, and often short of the middle, a slap looks most like a flinch."""
    return _race_clips(seed, 2, seed % 3 > 0, random_stream(seed, "training duels"))


def crowd_clips(seed: int) -> list[TrainingClip]:
    """Other races have too few arms that land along each other."""
    return _race_clips(seed, 8 - (seed % 4 == 0), None, random_stream(seed, "crowds"), crowd=True)


def _race_clips(
    seed: int, players: int, beside: bool | None, rng: np.random.Generator, crowd: bool = False
) -> list[TrainingClip]:
    """Only the races are filmed, and most of them without their flip."""
    styles = [*SlapStyle, SlapStyle.PLAIN, SlapStyle.PLAIN, SlapStyle.FROM_ABOVE, SlapStyle.HOVER]
    races = [
        RacePlan(
            GAP_BANDS_S[rng.integers(len(GAP_BANDS_S))], styles[rng.integers(len(styles))], beside
        )
        for _ in range(RACES_A_DRILL)
    ]
    script = race_drill(seed, players, [replace(race, crowd=crowd) for race in races])
    flips = [act for act in script.acts if isinstance(act, ScriptedFlip)]
    stretches = []
    for flip, outcome in zip(flips, script.outcomes, strict=True):
        first = flip.shown + (outcome.covered_after or 0)
        is_whole = rng.random() < 0.2
        stretches.append((flip.t - 0.7 if is_whole else first - 0.4, outcome.t + 0.27))
    return _film(script, stretches)


def _film(script: Script, stretches: Sequence[Span]) -> list[TrainingClip]:
    seed, rng = script.seed, random_stream(script.seed, "training")
    camera = choose_camera(seed, SIZE, rng.choice([30, 25, 15], p=[0.82, 0.08, 0.1]))
    camera, room = with_hard_conditions(seed, camera, choose_surroundings(seed), script.duration)
    camera, room = with_messy_conditions(script, camera, room)
    camera = replace(camera, noise_levels=camera.noise_levels / 2, softness_px=0.4)
    players = with_habits(script, seat_players(seed, script.players, camera))
    sensor = Sensor(seed, camera, room)
    all_times, clips = sensor.frame_times(script.duration), []
    with closing(TableScene(script, players, camera, room)) as scene:
        for start, end in stretches:
            times = [t for t in all_times if start <= t <= end]
            frames = [
                cv2.cvtColor(sensor.develop(scene.picture_at(t), t), cv2.COLOR_YUV2BGR_I420)
                for t in times
            ]
            for _ in range(MARKINGS):
                x, y = centre = camera.project(np.array([*rng.normal(0, CENTRE_SLIP_M, 2), 0]))
                span_px = rng.triangular(*SPAN_M) * camera.px_per_m
                marks = _Labeller(camera, centre, span_px).marks(
                    script, players, scene.choreography
                )
                near = (mark for mark in marks if start - 1 < mark.t < end + 1)
                clips.append(
                    make_clip(map(Overview((x, y), span_px, *SIZE).of, frames), times, near)
                )
    return clips


class _Labeller:
    def __init__(self, camera: PinholeCamera, centre: Floats, span_px: float) -> None:
        self._camera, self._centre, self._span_px = camera, centre, span_px

    def marks(
        self, script: Script, players: Sequence[SeatedPlayer], choreography: Choreography
    ) -> Iterator[MoveLabel]:
        flipping_arms = {player.name: player.flipping_arm for player in players}
        for act in script.acts:
            if isinstance(act, ScriptedFlip):
                yield self._mark(Kind.FLIP, act.t, flipping_arms[act.player])
            elif isinstance(act, ScriptedGather):
                yield self._mark(Kind.GATHER, (act.t + act.stowed) / 2, flipping_arms[act.player])
        for stroke, hand in choreography.strokes:
            if isinstance(stroke, ScriptedFlinch):
                yield self._mark(Kind.FLINCH, stroke.stops, hand.arm)
                continue
            again = stroke.again if stroke.style is SlapStyle.REPEATED else None
            for t in filter(None, (stroke.t, again)):
                covered = self._covered(hand, choreography.hands, t + COVERED_AFTER_S)
                mark = self._mark(Kind.SLAP, t, hand.arm)
                yield replace(mark, until=stroke.lifted, covered=covered)

    def _mark(self, kind: Kind, t: float, arm: RiggedArm) -> MoveLabel:
        camera = self._camera
        x, y = camera.project(np.array([*arm.shoulder[:2], FOREARM_HEIGHT_M])) - self._centre
        direction = float(np.arctan2(y, x))
        skew = np.sin(direction) * self._span_px / camera.height * camera.readout_s
        t -= float(camera.row_delay(self._centre[1:])[0])
        return MoveLabel(kind, t, direction, skew=skew, side=arm.side)

    def _covered(self, hand: HandPlanner, hands: Sequence[HandPlanner], t: float) -> float:
        camera, palm = self._camera, hand.track.at(t)[PLACE]
        others = (other.track.at(t)[PLACE] for other in hands if other.is_reaching(t))
        return coverage(
            float(np.linalg.norm(camera.project(other) - camera.project(palm))) / camera.px_per_m
            for other in others
            if other[2] > palm[2]
        )
