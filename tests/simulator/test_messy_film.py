"""These fetch the arm mesh on first need, and no voices."""

import tomllib
from contextlib import closing
from dataclasses import replace

import av
import cv2
import numpy as np
import pytest

from simulator.__main__ import main
from simulator.motion.cards import card_centre
from simulator.motion.choreography import Choreography
from simulator.motion.props import PropKind
from simulator.optics.camera import choose_camera
from simulator.optics.messy_conditions import with_messy_conditions
from simulator.optics.sensor import Sensor
from simulator.optics.surroundings import choose_surroundings, table_picture
from simulator.people.messy_players import with_habits
from simulator.people.players import seat_players
from simulator.rendering.table_scene import TableScene
from simulator.scripts.acts import ScriptedSlap, ScriptedTidying
from simulator.scripts.habits import Habit
from simulator.scripts.messy import messy_script

SMALL = (320, 180)


def staged(script):
    camera = choose_camera(script.seed, SMALL)
    camera, room = with_messy_conditions(script, camera, choose_surroundings(script.seed))
    return with_habits(script, seat_players(script.seed, script.players, camera)), camera, room


@pytest.fixture(scope="module")
def danced():
    script = messy_script(5, players=4, max_seconds=60, match_rate=0.1)
    players, camera, _ = staged(script)
    return script, Choreography(script, players, camera.position)


def faces_at(choreography, t):
    cards = (card for card in choreography.cards if card.name and card.appears <= t < card.vanishes)
    return np.array([card_centre(card.track.at(t))[:2] for card in cards])


def test_tidying_moves_cards_under_the_tidiers_hand(danced):
    script, choreography = danced
    tidyings = [act for act in script.acts if isinstance(act, ScriptedTidying)]
    assert len({act.tidying for act in tidyings}) == 3
    for act in tidyings:
        before, after = faces_at(choreography, act.arrives), faces_at(choreography, act.leaves)
        assert np.linalg.norm(after[: len(before)] - before, axis=1).max() > 0.003
        hands = [hand for hand in choreography.hands if hand.player.name == act.player]
        for t, cards in ((act.arrives, before), (act.leaves, after)):
            assert np.linalg.norm(hands[0].track.at(t)[:2] - cards, axis=1).min() < 0.15


def test_every_hand_stops_dead_at_its_true_time_and_gentle_ones_come_slower(danced):
    speeds = {False: [], True: []}
    for slap, hand in danced[1].strokes:
        palm = hand.track.over(slap.t + np.array([-0.002, 0, 0.002]))[:, :3]
        before, after = np.linalg.norm(np.diff(palm, axis=0), axis=1) / 0.002
        assert after < 0.1 < 0.3 < before
        speeds[slap.gentle].append(before)
    assert np.median(speeds[True]) < 0.75 * np.median(speeds[False])


def test_no_hand_moves_faster_than_a_person_can(danced):
    script, choreography = danced
    times = np.arange(0, script.duration, 0.04)
    for hand in choreography.hands:
        steps = np.diff(hand.track.over(times)[:, :3], axis=0)
        assert np.linalg.norm(steps, axis=1).max() / 0.04 < 6


def test_a_leaning_head_hides_part_of_the_table():
    script = messy_script(1, players=3, habits={Habit.LEANING_HEADS}, max_seconds=12)
    pictures = []
    with closing(TableScene(script, *staged(script))) as scene:
        heads = (prop for prop in scene.choreography.props if prop.kind is PropKind.HEAD)
        t = min(np.mean(span) for head in heads for span in head.lifted)
        pictures.append(scene.picture_at(t))
    plain = replace(script, habits=frozenset())
    with closing(TableScene(plain, *staged(plain))) as scene:
        pictures.append(scene.picture_at(t))
    assert 0.02 < (cv2.absdiff(*pictures)[..., :3].max(axis=2) > 25).mean() < 0.6


def test_a_slap_shakes_the_picture_and_it_comes_back():
    habits = {Habit.SHAKING_CAMERA, Habit.CHECKED_CLOTH}
    script = messy_script(1, players=2, habits=habits, max_seconds=8, match_rate=1)
    _, camera, room = staged(script)
    table, sensor = table_picture(1, room, camera), Sensor(1, camera, room)
    first, last = [act.t for act in script.acts if isinstance(act, ScriptedSlap)][:2]
    still, shaken, settled = (
        sensor.develop(table, t)[: SMALL[1]].astype(np.float32)
        for t in (first - 0.1, first + 0.035, last + 0.7)
    )
    moved = [np.hypot(*cv2.phaseCorrelate(still, frame)[0]) for frame in (shaken, settled)]
    assert moved[0] > 0.25 > 0.05 > moved[1]


def test_a_mirrored_film_and_its_table_file_are_the_mirror_images_of_a_plain_one(tmp_path):
    options = "--seed 1 --players 3 --seconds 4 --size 320x180 --fps 2 --silent --habit snacks"
    pictures, cameras = [], []
    for name, more in (("plain", []), ("mirrored", ["--habit", "mirrored"])):
        assert main([*options.split(), *more, "--out", str(tmp_path / name)]) == 0
        cameras += tomllib.loads((tmp_path / name / "table.toml").read_text())["camera"]
        with av.open(tmp_path / name / "game.mkv") as video:
            pictures.append(list(video.decode(video=0))[-1].to_ndarray(format="bgr24"))
    plain, mirrored = pictures
    assert cv2.absdiff(plain, cv2.flip(mirrored, 1)).mean() < cv2.absdiff(*pictures).mean() / 2
    left, top, right, bottom = cameras[0]["pile"]
    assert cameras[1]["pile"] == pytest.approx([1 - right, top, 1 - left, bottom], abs=0.002)
    for name, (x, y) in cameras[0]["seats"].items():
        assert cameras[1]["seats"][name] == pytest.approx([1 - x, y], abs=0.002)


@pytest.mark.parametrize("options", ["--habit singing", "--messy --demo", "--habit chat --fast"])
def test_habits_that_cannot_be_filmed_exit_with_2(options, tmp_path):
    with pytest.raises(SystemExit, match="2"):
        main([*options.split(), "--out", str(tmp_path)])
