from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from simulator.filming.phone_camera import LENS_HEIGHTS_M, VIEWS, PhoneView, place_phone
from simulator.optics.camera import choose_camera
from simulator.optics.surroundings import choose_surroundings
from simulator.rendering.slanted_scene import SlantedScene
from simulator.scripts.drills import foul_drill

NAMES = ("Ana", "Ben", "Cleo")


@pytest.mark.parametrize("view", VIEWS, ids=str)
def test_a_phone_stands_as_its_prop_holds_it_and_its_shutter_turns_with_it(view):
    camera, _ = place_phone(1, NAMES[:1], choose_camera(1), view)
    x, y, height = replace(camera, pile_at=(0.5, 0.5)).position
    low, high = LENS_HEIGHTS_M[view.degrees]
    assert low <= height <= high
    assert np.degrees(np.arctan2(np.hypot(x, y), height)) == pytest.approx(view.degrees)
    assert (camera.width, camera.height) == ((720, 1280) if view.is_upright else (1280, 720))
    corner, right, below = camera.delay_at(np.array([(0, 0), (1280, 0), (0, 1280)]))
    rolls = (camera.readout_s, 0) if view.is_upright else (0, camera.readout_s)
    assert (abs(right - corner), abs(below - corner)) == pytest.approx(rolls)


def test_the_player_opposite_shows_behind_the_table_and_leaves_the_pile_clear():
    script, room = foul_drill(1, 3, 8, None), choose_surroundings(1)
    view = PhoneView(60, is_upright=True)
    camera, players = place_phone(1, NAMES, choose_camera(1, (320, 180)), view)
    shoulders = [arm.shoulder.copy() for player in players for arm in player.arms]
    with closing(SlantedScene(script, players, camera, room)) as scene:
        seen = scene.picture_at(0.0)[..., :3].astype(int)
        scene._bodies = []
        bare = scene.picture_at(0.0)[..., :3]
    is_body = np.abs(seen - bare).max(axis=2) > 3
    chest, pile = (camera.project(at).astype(int) for at in (players[1].chest, np.zeros(3)))
    assert is_body[chest[1], chest[0]]
    assert not is_body[pile[1] - 10 :].any()
    assert np.array_equal(shoulders, [arm.shoulder for player in players for arm in player.arms])
