"""These tests say what a camera can tell of players who sit round a table, from any side."""

import math
from types import SimpleNamespace

import numpy as np
import pytest

from vision.frame import Camera, Frame
from vision.players import player_camera
from vision.players.gesture_spotter import GESTURES
from vision.players.person_finder import Person
from vision.players.pose import Stance

# For each seat: where its chest is marked, and the column and scale of the body found there.
# Ana hides Ben, and Finn hides Eva, so the search at their marks finds the one in front.
TABLE_OF_SIX = {
    "Ana": (0.25, 165, 300),
    "Ben": (0.27, 166, 295),
    "Cleo": (0.43, 275, 170),
    "Dan": (0.58, 370, 175),
    "Eva": (0.73, 478, 310),
    "Finn": (0.75, 476, 305),
}


@pytest.fixture
def seated(monkeypatch):
    def seat(seats, turn=0, level=100, fit=0.7):
        people = {
            (x, 0.5): Person(
                Stance((at, 160), scale), SimpleNamespace(turn=math.radians(turn)), fit
            )
            for x, at, scale in seats.values()
        }
        monkeypatch.setattr(player_camera, "find_person", lambda _, __, chest: people[chest])
        camera = Camera(None, dict(zip(seats, people, strict=True)))
        view = player_camera.PlayerCamera(camera, finder=object())
        for number in range(len(seats)):
            view.add(Frame(number / 30, np.full((360, 640, 3), level, np.uint8)))
        return view

    return seat


def checked(view):
    return {name for name in view.camera.seats if view.checkable(name)}


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("first", [0, 1, 3])
def test_of_two_players_in_line_only_the_nearer_is_checked(seated, first, way):
    seats = list(TABLE_OF_SIX.items())
    view = seated(dict([*seats[first:], *seats[:first]][::way]))
    assert checked(view) == {"Ana", "Cleo", "Dan", "Finn"}
    assert view.person("Ben") is view.spotter("Ben", view.frames[0]) is None


def test_a_body_too_small_for_the_near_seat_is_the_one_behind(seated):
    view = seated(TABLE_OF_SIX | {"Ana": (0.25, 170, 185), "Ben": (0.27, 171, 185)})
    assert checked(view) == {"Cleo", "Dan", "Finn"}


def test_someone_half_hidden_is_checked_but_never_by_their_stillness(seated):
    view = seated(TABLE_OF_SIX | {"Ana": (0.27, 150, 300), "Ben": (0.32, 205, 220)})
    assert view.due("Ben", "chest_beat").others
    assert view.due("Ben", "chest_beat").cells is None
    assert view.due("Cleo", "chest_beat").cells.any()


def test_from_behind_only_a_horn_and_the_lack_of_one_show(seated):
    view = seated({"Ana": (0.5, 320, 250)}, turn=170)
    horn, beat = view.due("Ana", "overhead_clap"), view.due("Ana", "chest_beat")
    assert view.checkable("Ana") == ("overhead_clap",)
    assert (beat.others, beat.cells) == (("overhead_clap",), None)
    assert horn.others == ()
    assert horn.cells[:16].any()
    assert not horn.cells[16:].any()


def test_nobody_across_the_table_has_their_back_to_the_camera(seated):
    assert seated(TABLE_OF_SIX, turn=170).checkable("Cleo") == GESTURES


@pytest.mark.parametrize("view", [{"turn": 90}, {"level": 30}, {"fit": 0.5}])
def test_stillness_shows_nothing_side_on_in_dim_light_or_of_a_faint_body(seated, view):
    due = seated({"Ana": (0.5, 320, 250)}, **view).due("Ana", "chest_beat")
    assert "knock" in due.others
    assert due.cells is None


@pytest.mark.parametrize(
    ("due", "other"),
    [("knock", "double_clap"), ("chest_beat", "belly_rub"), ("belly_rub", "knock")],
)
def test_a_look_alike_is_not_held_against_a_player(seated, due, other):
    assert {*GESTURES} - {*seated(TABLE_OF_SIX).due("Cleo", due).others} == {due, other}
