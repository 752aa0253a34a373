"""The real networks run on the two-camera fixture, on a fresh film and on real people."""

from contextlib import closing
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

import cv2
import numpy as np
import pytest

from bench.sight.gestures import count_real_gestures
from engine.events import Flip, Gesture
from referee.games.registry import GAMES
from referee.games.slapping import detectors
from referee.media.file import in_time_order
from referee.pipeline.source import open_source
from simulator.filming.room_camera import place_room_camera
from simulator.filming.table_file import mark_chests
from simulator.optics.camera import choose_camera
from simulator.optics.sensor import Sensor
from simulator.optics.surroundings import choose_surroundings
from simulator.rendering.room_scene import RoomScene
from simulator.scripts.acts import Script, ScriptedFlip
from vision.frame import Camera, Frame
from vision.players.gesture_reader import DueGesture
from vision.players.gesture_spotter import GESTURES
from vision.players.peeks import find_peek
from vision.players.person_finder import find_person
from vision.players.player_camera import PlayerCamera
from vision.players.pose import PoseFinder, Stance

FIXTURE = Path(__file__).parents[3] / "recordings" / "every-special"


@pytest.fixture(scope="module")
def source():
    return open_source(GAMES, FIXTURE, None, pytest.fail)


@pytest.fixture(scope="module")
def finder():
    return PoseFinder()


def checkable(finder, camera, image):
    view = PlayerCamera(camera, finder)
    for number in range(len(camera.seats)):
        view.add(Frame(number / 30, image))
    return {name: view.checkable(name) for name in camera.seats}


def test_people_who_face_the_room_camera_can_be_checked(source, finder):
    camera, image = source.table.cameras[1], next(source.pictures[1].frames()).image
    assert set(checkable(finder, camera, image).values()) == {GESTURES}


@pytest.mark.parametrize(
    "spoil", [np.zeros_like, lambda image: image // 5, lambda image: image[::6, ::6].copy()]
)
def test_nobody_is_checked_in_a_black_a_dark_or_a_tiny_picture(source, finder, spoil):
    camera, image = source.table.cameras[1], next(source.pictures[1].frames()).image
    assert set(checkable(finder, camera, spoil(image)).values()) == {()}


def test_nor_is_a_mark_on_the_wall_or_two_marks_on_one_person(source, finder):
    chest, image = source.table.cameras[1].seats["Ben"], next(source.pictures[1].frames()).image
    camera = Camera(None, {"Ana": chest, "Ben": chest, "Cleo": (0.03, 0.05)})
    assert set(checkable(finder, camera, image).values()) == {()}


@pytest.mark.parametrize(("side", "due"), [(0.08, DueGesture("knock")), (0.3, None)])
def test_a_table_camera_that_sees_far_enough_looks_for_knocks_but_accuses_nobody(side, due):
    pile = (0.5 - side / 2, 0.5 - side, 0.5 + side / 2, 0.5 + side)
    view = PlayerCamera(Camera(pile, {"Ana": (0.0, 0.5)}), None)
    view.add(Frame(0, np.zeros((360, 640, 3), np.uint8)))
    assert (view.due("Ana", "knock"), view.due("Ana", "chest_beat")) == (due, None)
    assert view.checkable("Ana") == ()


def test_no_pose_is_looked_for_between_special_cards(source, monkeypatch):
    poses, find = [], PoseFinder.find
    monkeypatch.setattr(PoseFinder, "find", lambda *what: poses.append(now) or find(*what))
    house = replace(source.table.setup.house, calls={"peek": "off"})
    table = replace(source.table, setup=replace(source.table.setup, house=house))
    cameras, seen = detectors.watcher(table, pytest.fail), []
    films = (film.frames(place) for place, film in source.pictures.items())
    for frame in takewhile(lambda frame: frame.t < 6, in_time_order(*films)):
        now = frame.t
        seen += cameras.process(frame)
    (flip,) = (event for event in seen if isinstance(event, Flip))
    made = [event.t for event in seen if isinstance(event, Gesture)]
    after_set_up = [t for t in poses if t > 0.2]
    assert len(made) == 3
    assert flip.t < min(after_set_up) < max(after_set_up) < max(made) + 0.4


@pytest.mark.parametrize("peeked", [0.6, None])
def test_a_card_that_was_held_up_is_a_peek_even_at_a_seat_on_trust(finder, peeked, monkeypatch):
    monkeypatch.setattr(PlayerCamera, "checkable", lambda *_: ())
    flip = ScriptedFlip(2.0, "Ana", "cat", 1.85, peeked, lingered=0.8 * (peeked is None))
    script, overhead = Script(1, ("Ana",), 8, 2.3, (flip,), ()), choose_camera(1)
    camera, players = place_room_camera(1, script.players, overhead, (640, 360))
    chests = mark_chests(players, camera, np.random.default_rng(0))
    view = PlayerCamera(Camera(None, {"Ana": tuple(chests["Ana"])}), finder)
    scene = RoomScene(script, players, camera, choose_surroundings(1), overhead.position)
    sensor = Sensor(1, camera, choose_surroundings(1))
    for t in np.arange(0, 2.3, 1 / 30).tolist():
        picture = sensor.develop(scene.picture_at(t), t)
        view.add(Frame(t, cv2.cvtColor(picture, cv2.COLOR_YUV2BGR_I420)))
    scene.close()
    view.add(Frame(3.6, view.frames[-1].image))  # the flip is reported late
    for flipper in ("Ana", None):
        peek = find_peek(Flip(2.0, flipper, "cat"), view)
        assert (peek and peek.t) == (peeked and pytest.approx(peeked, abs=0.3))


def test_a_simulated_player_who_faces_the_camera_shows_it_their_front(finder):
    """With its triangles the wrong way round, a body shows the inside of its back."""
    script, overhead = Script(1, ("Ana", "Ben", "Cleo"), 8, 1.0, (), ()), choose_camera(1)
    camera, players = place_room_camera(1, script.players, overhead, (640, 360))
    with closing(
        RoomScene(script, players, camera, choose_surroundings(1), overhead.position)
    ) as scene:
        image = scene.picture_at(0)[..., :3]
    x, y = mark_chests(players, camera, np.random.default_rng(1))["Ben"]
    ben = find_person(finder, image, (x, y))
    assert abs(ben.pose.turn) < 0.5
    assert ben.fit > 0.7


@pytest.mark.parametrize("px_per_m", [40, 100, 900])
def test_a_cut_keeps_a_point_in_its_place(px_per_m):
    image = np.zeros((900, 1200, 3), np.uint8)
    x, y = round(1100 - 0.25 * px_per_m), round(100 + 0.25 * px_per_m)
    image[y - 4 : y + 4, x - 4 : x + 4] = 255
    cut = Stance((1100, 100), px_per_m).cut(image, 0, 1.0, 128)[..., 0].astype(float)
    middle = [np.arange(128) @ cut.sum(axis) / cut.sum() for axis in (0, 1)]
    assert middle == pytest.approx([31.5, 95.5], abs=0.3)


def test_real_people(real_data):
    counts = count_real_gestures(real_data, "asl_[ps]*")
    assert (counts["lookalike seen"], counts["false"]) == (2, 0)
