"""Training clips from the simulator's 3D games."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import replace

import cv2
import numpy as np

from simulator.acts import Flip, Gather, Script, Slap
from simulator.arrays import Floats
from simulator.camera import Camera, choose_camera
from simulator.cast import Player, seat_players
from simulator.room import choose_room
from simulator.scene import Scene
from simulator.script import write_script
from simulator.seeds import random_stream
from simulator.sensor import Sensor
from training.clips import CENTRE_SLIP_M, SPAN_M, Clip, Mark
from vision.moves import Kind
from vision.polar import PolarView

SIZE = (400, 224)  # unrolling throws finer detail away
SECONDS = 17
MARKINGS = 2  # filming is slow, so each film is unrolled for more than one marking of the pile
FOREARM_HEIGHT_M = 0.08


def filmed_clips(seed: int) -> list[Clip]:
    rng = random_stream(seed, "training")
    script = write_script(
        seed,
        players=int(rng.integers(3, 9)),
        max_seconds=SECONDS,
        fast=rng.random() < 0.4,
        match_rate=0.38,
        special_rate=0.1,
        foul_rate=0.15,
    )
    camera, room = choose_camera(seed, SIZE), choose_room(seed)
    camera = replace(camera, noise_levels=camera.noise_levels / 2, softness_px=0.4)
    players = seat_players(seed, script.players, camera)
    centres = [
        camera.project(np.array([*rng.normal(0, CENTRE_SLIP_M, 2), 0])) for _ in range(MARKINGS)
    ]
    views = [
        PolarView((x, y), rng.triangular(*SPAN_M) * camera.px_per_m, *SIZE) for x, y in centres
    ]
    sensor = Sensor(seed, camera, room)
    times = sensor.frame_times(script.duration)
    with closing(Scene(script, players, camera, room)) as scene:
        frames = [
            cv2.cvtColor(sensor.develop(scene.picture_at(t), t), cv2.COLOR_YUV2BGR_I420)
            for t in times
        ]
    by_name = {player.name: player for player in players}
    return [
        Clip(
            np.stack([view.unroll(frame) for frame in frames]),
            np.array(times),
            tuple(_marks(script, by_name, camera, centre)),
        )
        for view, centre in zip(views, centres, strict=True)
    ]


def _marks(
    script: Script, players: Mapping[str, Player], camera: Camera, centre: Floats
) -> Iterator[Mark]:
    for act in script.acts:
        player = players[act.player]
        arm = player.slapping_arm if isinstance(act, Slap) else player.flipping_arm
        x, y = camera.project(np.array([*arm.shoulder[:2], FOREARM_HEIGHT_M])) - centre
        direction = float(np.arctan2(y, x))
        match act:
            case Slap():
                yield Mark(Kind.SLAP, act.t, direction, act.lifted)
            case Flip():
                yield Mark(Kind.FLIP, act.t, direction)
            case Gather():
                yield Mark(Kind.GATHER, (act.t + act.stowed) / 2, direction)
