"""This module makes training clips from the simulator's 3D games and drills."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from simulator.common.arrays import Floats
from simulator.common.seeds import random_stream
from simulator.motion.choreography import Choreography
from simulator.motion.hands import HandPlanner
from simulator.optics.camera import PinholeCamera
from simulator.people.arm import PLACE, RiggedArm
from simulator.people.players import SeatedPlayer
from simulator.scripts.acts import Script, ScriptedFlinch, ScriptedFlip, ScriptedGather, SlapStyle
from simulator.scripts.drills import foul_drill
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
from training.table_clips.takes import (
    Take,
    arm_direction,
    crowd_takes,
    duel_takes,
    race_takes,
    special_takes,
    takes,
)
from vision.table.spotting.moves import Kind
from vision.table.view.overview import Overview

GAME_SECONDS = 17
HABIT_SHARE = 0.5  # of messy games that have any one habit
MARKINGS = 2  # filming is slow, so each film is cut for more than one marking of the pile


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


def special_clips(seed: int) -> list[TrainingClip]:
    """Gestures have no label, so the networks learn that a clap or a knock is no move."""
    return _clips(special_takes(seed))


def foul_clips(seed: int) -> list[TrainingClip]:
    script = foul_drill(seed, 2 + seed % 6, 6, "false_slap")
    return _film(script, [(0, script.duration)])


def flinch_clips(seed: int) -> list[TrainingClip]:
    script = foul_drill(seed, 4 + seed % 3, 9, None, flinchers=3)
    flips = (act for act in script.acts if isinstance(act, ScriptedFlip))
    return _film(script, [(flip.t - 0.5, flip.t + 0.9) for flip in flips])


def race_clips(seed: int) -> list[TrainingClip]:
    return _clips(race_takes(seed))


def duel_clips(seed: int) -> list[TrainingClip]:
    return _clips(duel_takes(seed))


def crowd_clips(seed: int) -> list[TrainingClip]:
    return _clips(crowd_takes(seed))


def _film(script: Script, stretches: Sequence[Span]) -> list[TrainingClip]:
    return _clips(takes(script, stretches, random_stream(script.seed, "training")))


def _clips(filmed: Iterable[Take]) -> list[TrainingClip]:
    return [clip for take in filmed for clip in clips_of(take)]


def clips_of(take: Take) -> Iterator[TrainingClip]:
    camera, times = take.camera, take.times
    rng = random_stream(take.script.seed, f"markings from {times[0]}")
    for _ in range(MARKINGS):
        x, y = centre = camera.project(np.array([*rng.normal(0, CENTRE_SLIP_M, 2), 0]))
        span_px = rng.triangular(*SPAN_M) * camera.px_per_m
        labeller = _Labeller(camera, centre, span_px)
        marks = labeller.marks(take.script, take.players, take.choreography)
        near = (mark for mark in marks if times[0] - 1 < mark.t < times[-1] + 1)
        view = Overview((x, y), span_px, camera.width, camera.height)
        yield make_clip(map(view.of, take.frames), times, near)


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
        direction = arm_direction(camera, self._centre, arm)
        skew = np.sin(direction) * self._span_px / camera.height * camera.readout_s
        t -= float(camera.delay_at(self._centre))
        return MoveLabel(kind, t, direction, skew=skew, side=arm.side)

    def _covered(self, hand: HandPlanner, hands: Sequence[HandPlanner], t: float) -> float:
        camera, palm = self._camera, hand.track.at(t)[PLACE]
        others = (other.track.at(t)[PLACE] for other in hands if other.is_reaching(t))
        return coverage(
            float(np.linalg.norm(camera.project(other) - camera.project(palm))) / camera.px_per_m
            for other in others
            if other[2] > palm[2]
        )
