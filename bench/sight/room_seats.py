"""At which seats does a room camera tell a wrong gesture from the right one?

Only the room camera is filmed. The script's own card and slaps stand in for the table camera, so
that half of each table can make a wrong gesture, and every seat gets a verdict.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from bench.common.shares import Rows, share
from engine.events import Flip, Gesture, Observation, Slap, Watching
from referee.media.file import open_media
from simulator.common.seeds import random_stream
from simulator.filming.film import QUICKEST_PRESET
from simulator.filming.high_camera import place_high_camera
from simulator.filming.matroska import write_matroska
from simulator.filming.room_camera import place_camera_over_shoulders, place_room_camera
from simulator.filming.table_file import mark_chests
from simulator.optics.camera import PinholeCamera, choose_camera
from simulator.optics.hard_conditions import with_hard_conditions
from simulator.optics.sensor import Sensor
from simulator.optics.surroundings import choose_surroundings
from simulator.people.players import SeatedPlayer
from simulator.rendering.room_scene import RoomScene
from simulator.scripts.acts import (
    GESTURE_OF_CARD,
    Script,
    ScriptedFlip,
    ScriptedGesture,
    ScriptedSlap,
)
from simulator.scripts.gesture_drills import TIME_UP_S, GestureMistake, special_drill
from vision.frame import Camera
from vision.players.gesture_check import GestureCheck
from vision.players.player_camera import PlayerCamera
from vision.players.pose import PoseFinder

CARDS = ("gorilla", "groundhog", "narwhal", "panda", "flapjack")
SLOPPY_SHARE = 0.7
# The referee halves the picture, which also halves its noise and hides most of its compression.
KEPT_CRF, KEPT_SOFTNESS_PX = 17, 0.4
FILMED_BEFORE_S, REPORTED_AFTER_S, FILMED_AFTER_S = 0.1, 0.25, 0.35
TURNS = {"facing": 60, "side-on": 135, "from behind": 180}  # the most degrees from the camera


@dataclass(frozen=True)
class Viewpoint:
    """`size` is that of the picture as the referee keeps it."""

    folder: str
    place: Callable[..., tuple[PinholeCamera, list[SeatedPlayer]]]
    size: tuple[int, int]


IN_A_GAP = Viewpoint("room-seats", place_room_camera, (640, 360))
OVER_SHOULDERS = Viewpoint("shelf-seats", place_camera_over_shoulders, (640, 360))
FROM_HIGH = Viewpoint("high-seats", place_high_camera, (960, 540))


@dataclass(frozen=True)
class SeatTrial:
    """One special card falls among 2 to 8 players."""

    seed: int
    viewpoint: Viewpoint

    @cached_property
    def script(self) -> Script:
        players, card = 2 + self.seed % 7, CARDS[self.seed % len(CARDS)]
        wrong = (players + self.seed // 7 % 2) // 2
        return special_drill(
            self.seed, players, [(card, GestureMistake.WRONG)], SLOPPY_SHARE, wrong
        )

    @cached_property
    def scene(self) -> tuple[PinholeCamera, list[SeatedPlayer]]:
        view, overhead = self.viewpoint, choose_camera(self.seed)
        return view.place(self.seed, self.script.players, overhead, view.size)

    @property
    def flip(self) -> ScriptedFlip:
        return next(act for act in self.script.acts if isinstance(act, ScriptedFlip))

    @property
    def slaps(self) -> list[ScriptedSlap]:
        return [act for act in self.script.acts if isinstance(act, ScriptedSlap)]

    def filmed(self, keep: Path) -> Path:
        """The film has one picture for the set-up, and then the race."""
        seed, (camera, players) = self.seed, self.scene
        path = keep / self.viewpoint.folder / f"{seed}.mkv"
        if not path.exists():
            camera, room = with_hard_conditions(seed, camera, choose_surroundings(seed), 0)
            noise = camera.noise_levels / 2
            camera = replace(
                camera, noise_levels=noise, softness_px=KEPT_SOFTNESS_PX, bumped_at=None
            )
            sensor, partial = Sensor(seed, camera, room), path.with_suffix(".part")
            times = sensor.frame_times(max(slap.t for slap in self.slaps) + FILMED_AFTER_S)
            times = [t for t in times if t == 0 or t >= self.flip.t - FILMED_BEFORE_S]
            path.parent.mkdir(parents=True, exist_ok=True)
            eye = choose_camera(seed).position
            with closing(RoomScene(self.script, players, camera, room, eye)) as scene:
                frames = ((t, sensor.develop(scene.picture_at(t), t)) for t in times)
                write_matroska(partial, frames, None, camera, KEPT_CRF, QUICKEST_PRESET)
            partial.replace(path)
        return path


def seat_rows(seeds: Sequence[int], keep: Path, with_misses: bool, viewpoint: Viewpoint) -> Rows:
    counts, finder = Counter[str](), PoseFinder()
    for trial in (SeatTrial(seed, viewpoint) for seed in seeds):
        checkable, events = _watch(trial, trial.filmed(keep), finder)
        own = _count(trial, checkable, events)
        counts += own
        if with_misses and own["accused"]:
            yield f"seed {trial.seed}: an honest player's slap did not count", ""

    def part(name: str, whole: str, among: str = "") -> str:
        return share(counts[f"{name}{among}"], counts[f"{whole}{among}"])

    yield "Seats that set-up calls checkable", part("checkable", "seats")
    yield "  their right gestures seen", part("seen", "honest", " checkable")
    yield "  their wrong gestures told", part("told", "wrong", " checkable")
    yield "Wrong gestures told, at any seat", part("told", "wrong")
    for among in ("2 to 4 players", "5 to 8 players", *TURNS, *CARDS):
        yield f"  {among}", part("told", "wrong", f" {among}")
    yield "Honest slaps that did not count, at any seat", part("accused", "honest")


def _watch(trial: SeatTrial, film: Path, finder: PoseFinder) -> tuple[set[str], list[Observation]]:
    """Returns whom set-up calls checkable for this card, and what the check then reports."""
    (camera, players), flip, slaps = trial.scene, trial.flip, trial.slaps
    chests = mark_chests(players, camera, random_stream(trial.seed, "marks"))
    view = PlayerCamera(Camera(None, {name: (x, y) for name, (x, y) in chests.items()}), finder)
    still, first, *frames = open_media(film, 0.0).frames()
    for number in range(len(chests)):
        view.add(replace(still, t=number / camera.fps))
    due = GESTURE_OF_CARD[flip.card]
    checkable = {name for name in chests if due in view.checkable(name)}
    view.add(first)
    check = GestureCheck(Flip(flip.t, flip.player, flip.card), due, TIME_UP_S, [view])
    events: list[Observation] = []
    for frame in frames:
        view.add(frame)
        while slaps and slaps[0].t + REPORTED_AFTER_S <= frame.t:
            slap = slaps.pop(0)
            check.slapped(Slap(slap.t, slap.player))
        events += check.catch_up(frame.t)
    return checkable, events


def _count(trial: SeatTrial, checkable: set[str], events: list[Observation]) -> Counter[str]:
    """The rules ignore the slap of a player who is still watched, if their gesture was not seen."""
    (camera, players), card, counts = trial.scene, trial.flip.card, Counter[str]()
    due = GESTURE_OF_CARD[card]
    made = {a.player: a.gesture for a in trial.script.acts if isinstance(a, ScriptedGesture)}
    slapped = {slap.player: slap.t for slap in trial.slaps}
    lists = sorted((e for e in events if isinstance(e, Watching)), key=lambda each: each.t)
    watched = lists[-1].players if lists else ()
    seen = {e.player: e.t for e in events if isinstance(e, Gesture) and e.gesture == due}
    for player in players:
        name, (x, y, _) = player.name, camera.position - player.chest
        turn = abs(math.remainder(np.arctan2(y, x) - player.facing, math.tau))
        is_ignored = name in watched and seen.get(name, math.inf) > slapped[name]
        if made[name] == due:
            facts = {"honest": True, "seen": name in seen, "accused": is_ignored}
        else:
            facts = {"wrong": True, "told": is_ignored}
        side = next(side for side, most in TURNS.items() if math.degrees(turn) <= most)
        table = "2 to 4 players" if len(players) <= 4 else "5 to 8 players"
        groups = ["", f" {side}", f" {table}", f" {card}", *[" checkable"] * (name in checkable)]
        counts.update(
            {f"{fact}{group}": is_so for fact, is_so in facts.items() for group in groups}
        )
        counts.update({"seats": 1, "checkable": name in checkable})
    return counts
