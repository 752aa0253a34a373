"""These clips show one player's gestures, as the room camera or the table camera sees them."""

import math
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import av
import cv2
import numpy as np

from simulator.common.arrays import Floats, Pixels
from simulator.common.seeds import random_stream
from simulator.filming.film import QUICKEST_PRESET
from simulator.filming.matroska import write_matroska
from simulator.filming.room_camera import (
    looking_across,
    place_camera_over_shoulders,
    place_room_camera,
)
from simulator.filming.table_file import mark_chests
from simulator.optics.camera import PinholeCamera, choose_camera
from simulator.optics.hard_conditions import with_hard_conditions
from simulator.optics.sensor import Sensor
from simulator.optics.surroundings import Surroundings, choose_surroundings
from simulator.people.arm import PLACE
from simulator.people.players import RIGHT, SeatedPlayer, seat_players
from simulator.rendering.room_scene import RoomScene
from simulator.rendering.table_scene import TableScene
from simulator.scripts.acts import Script, ScriptedFlip, ScriptedGesture
from simulator.scripts.gesture_drills import movement_drill
from training.table_clips.clip import CENTRE_SLIP_M, SPAN_M
from vision.players.body_input import STEPS_A_POSE, crop_of, signs_of
from vision.players.knock_input import KnockPatch
from vision.players.person_finder import find_person
from vision.players.pose import PoseFinder

ROOM_SIZE, TABLE_SIZE = (576, 324), (480, 270)
SECONDS = 8.0
ALONE_SHARE, STANDING_SHARE, HURRIED_SHARE, FROM_BEHIND_SHARE = 0.4, 0.5, 0.5, 0.25
# A body that is found so far from a player's, or so many times as large, is a neighbour's.
SOMEONE_ELSE_M, SOMEONE_NEARER = 0.25, 1.15
FAVOURED_AT_THE_TABLE, FAVOURED_IN_THE_ROOM = ("knock", 0.4), ("double_clap", 0.2)
COMPRESSED_SHARE, CRF = 0.6, (14, 25)
_JPEG = (cv2.IMWRITE_JPEG_QUALITY, 93)


@dataclass(frozen=True)
class GestureClip:
    """Each frame has a grey crop, and the palms' true places in metres from its middle.

    `signs` are a room camera's poses, or the cells of a table camera's patch that are in the
    picture. Each of `marks` has its name in `names`, and three times: see `_marks`.
    """

    jpegs: list[Pixels]
    times: Floats
    signs: Floats
    palms: Floats
    names: list[str]
    marks: Floats

    def save(self, path: Path) -> None:
        partial = path.with_suffix(".part")
        ends = np.cumsum([len(jpeg) for jpeg in self.jpegs])
        with partial.open("wb") as file:
            arrays: dict[str, Any] = {"jpegs": np.concatenate(self.jpegs), "ends": ends}
            np.savez(file, **vars(self) | arrays)
        partial.replace(path)


def load_gesture_clip(path: Path) -> GestureClip:
    with np.load(path) as saved:
        jpegs = np.split(saved["jpegs"], saved["ends"][:-1])
        arrays = {name: saved[name] for name in ("times", "signs", "palms", "marks")}
        return GestureClip(jpegs, names=saved["names"].tolist(), **arrays)


def room_gestures(seed: int) -> list[GestureClip]:
    rng, overhead = random_stream(seed, "workout"), choose_camera(seed)
    if rng.random() < ALONE_SHARE:
        return _room_clips(*_alone(seed, overhead, rng), rng)
    if rng.random() < HURRIED_SHARE:
        return hurried_gestures(seed)
    script = movement_drill(seed, int(rng.integers(2, 7)), SECONDS, favoured=FAVOURED_IN_THE_ROOM)
    return _room_clips(script, *place_room_camera(seed, script.players, overhead, ROOM_SIZE), rng)


def hurried_gestures(seed: int) -> list[GestureClip]:
    """Film sloppy gestures at a table so full that some players sit side-on or turned away."""
    rng, overhead = random_stream(seed, "hurried workout"), choose_camera(seed)
    favoured = (str(rng.choice(["chest_beat", "knock"])), 0.25)
    script = movement_drill(seed, int(rng.integers(3, 7)), SECONDS, False, favoured, True)
    place = place_camera_over_shoulders if rng.random() < FROM_BEHIND_SHARE else place_room_camera
    camera, players = place(seed, script.players, overhead, ROOM_SIZE)
    # Only someone who holds their deck makes a gesture with one hand.
    players = [_holding_the_deck(each) if rng.random() < 0.5 else each for each in players]
    return _room_clips(script, camera, players, rng)


def _holding_the_deck(player: SeatedPlayer) -> SeatedPlayer:
    lifted = player.deck if player.holds_deck else player.deck + player.spot(0.04, 0, 0.04)
    return replace(player, holds_deck=True, slaps_with_flipping_hand=True, deck=lifted)


def _room_clips(
    script: Script, camera: PinholeCamera, players: Sequence[SeatedPlayer], rng: np.random.Generator
) -> list[GestureClip]:
    seed, overhead = script.seed, choose_camera(script.seed)
    camera, room = _with_a_small_sensor(seed, camera)
    with closing(RoomScene(script, players, camera, room, overhead.position)) as scene:
        crf = int(rng.integers(*CRF)) if rng.random() < COMPRESSED_SHARE else None
        times, frames = _film(seed, scene, camera, room, crf)
    finder, chests, clips = PoseFinder(), mark_chests(players, camera, rng), []
    for player in (each for each in players if each.name in chests):
        x, y = chests[player.name]
        if not (sitter := find_person(finder, frames[0], (x, y))):
            continue
        stance, neck = sitter.stance, camera.project(player.near_chest(0, 0, 0.1))
        a_metre = camera.px_per_m * camera.distance_m / (camera.matrix[2] @ [*player.chest, 1])
        is_elsewhere = math.dist(neck, stance.neck) > SOMEONE_ELSE_M * stance.px_per_m
        if is_elsewhere or stance.px_per_m > SOMEONE_NEARER * a_metre:
            continue
        arms = sorted(player.arms, key=lambda arm: arm.side == RIGHT)
        palms = np.stack([scene.tracks[arm].over(times)[:, PLACE] for arm in arms], axis=1)
        poses = (finder.find(frame, stance) for frame in frames[::STEPS_A_POSE])
        clips.append(
            GestureClip(
                [cv2.imencode(".jpg", crop_of(frame, stance), _JPEG)[1] for frame in frames],
                times,
                np.array([signs_of(pose, stance) for pose in poses]),
                (camera.project(palms) - stance.neck) / stance.px_per_m,
                *_marks(script, player),
            )
        )
    return clips


def table_gestures(seed: int) -> list[GestureClip]:
    """Film from wider than usual, since a close camera sees few knocks."""
    rng = random_stream(seed, "table workout")
    script = movement_drill(seed, int(rng.integers(2, 7)), SECONDS, favoured=FAVOURED_AT_THE_TABLE)
    camera = choose_camera(seed, TABLE_SIZE)
    players = seat_players(seed, script.players, camera)
    wider = rng.uniform(0.5, 1)
    camera = replace(
        camera, card_width_px=wider * camera.card_width_px, distance_m=camera.distance_m / wider
    )
    camera, room = _with_a_small_sensor(seed, camera)
    with closing(TableScene(script, players, camera, room)) as scene:
        times, frames = _film(seed, scene, camera, room)
    clips = []
    for player in players:
        x, y = pile = camera.project(np.array([*rng.normal(0, CENTRE_SLIP_M, 2), 0]))
        across, down = camera.project(player.spot(0.4, rng.normal(0, 0.06), 0.08)) - pile
        span_px = rng.triangular(*SPAN_M) * camera.px_per_m
        patch = KnockPatch((x, y), span_px, math.atan2(down, across), TABLE_SIZE)
        jpegs: list[Pixels] = [cv2.imencode(".jpg", patch.crop_of(f), _JPEG)[1] for f in frames]
        clips.append(
            GestureClip(jpegs, times, patch.in_picture, np.zeros(0), *_marks(script, player))
        )
    return clips


def _alone(
    seed: int, overhead: PinholeCamera, rng: np.random.Generator
) -> tuple[Script, PinholeCamera, Sequence[SeatedPlayer]]:
    """Film one player from any height and distance, even with the head at the picture's edge."""
    stands = rng.random() < STANDING_SHARE
    script = movement_drill(seed, 1, SECONDS, stands)
    player = replace(seat_players(seed, script.players, overhead)[0], stands=stands)
    towards = player.facing + rng.normal(0, 0.35)
    place = (rng.uniform(0.5, 2.2), towards, rng.uniform(-0.4 if stands else 0.2, 0.9))
    camera = looking_across(seed, place, rng.uniform(0.1, 0.35), ROOM_SIZE, overhead.fps)
    above_head = camera.project(player.near_chest(0, 0, rng.uniform(0.42, 1.1)))[1]
    if above_head > 0 or rng.random() < 0.5:
        lower = camera.pile_at[1] - above_head / camera.height
        camera = replace(camera, pile_at=(camera.pile_at[0], lower))
    return script, camera, [player]


def _with_a_small_sensor(seed: int, camera: PinholeCamera) -> tuple[PinholeCamera, Surroundings]:
    """Make the picture as clean as a real camera's would be after shrinking."""
    camera, room = with_hard_conditions(seed, camera, choose_surroundings(seed), SECONDS)
    clean = replace(camera, noise_levels=camera.noise_levels / 2, softness_px=0.4)
    return replace(clean, dropped_share=0.0, bumped_at=None), room


def _film(
    seed: int,
    scene: TableScene | RoomScene,
    camera: PinholeCamera,
    room: Surroundings,
    crf: int | None = None,
) -> tuple[Floats, list[Pixels]]:
    sensor = Sensor(seed, camera, room)
    times = sensor.frame_times(SECONDS)
    frames = (sensor.develop(scene.picture_at(t), t) for t in times)
    if crf is not None:
        return np.array(times), _compressed(zip(times, frames, strict=True), camera, crf)
    return np.array(times), [cv2.cvtColor(frame, cv2.COLOR_YUV2BGR_I420) for frame in frames]


def _compressed(
    frames: Iterable[tuple[float, Pixels]], camera: PinholeCamera, crf: int
) -> list[Pixels]:
    """A codec smears small movements, most of all in the dark."""
    with TemporaryDirectory() as folder:
        write_matroska(path := Path(folder, "film.mkv"), frames, None, camera, crf, QUICKEST_PRESET)
        with av.open(str(path)) as film:
            return [
                np.asarray(f.to_ndarray(format="bgr24"), np.uint8) for f in film.decode(video=0)
            ]


def _marks(script: Script, player: SeatedPlayer) -> tuple[list[str], Floats]:
    """Returns the name and three times of each of the player's gestures and flips.

    A gesture has its first beat, completion and last beat. A flip has its peek, showing and rest.
    """
    names, marks = [], []
    for act in (act for act in script.acts if act.player == player.name):
        if isinstance(act, ScriptedGesture):
            names.append(act.gesture)
            marks.append((act.beats[0], act.t, act.beats[-1]))
        elif isinstance(act, ScriptedFlip):
            names.append("flip" if act.peeked is None else "peek")
            marks.append((act.peeked or act.shown, act.shown, act.t))
    return names, np.reshape(marks, (-1, 3))
