"""These fetch the arm mesh on first need, and no voices."""

import json
import tomllib
from contextlib import closing
from dataclasses import replace

import av
import numpy as np
import pytest

from simulator.__main__ import main
from simulator.filming.matroska import write_matroska
from simulator.motion.choreography import Choreography
from simulator.optics.camera import choose_camera
from simulator.optics.shutter import ShutterSweep
from simulator.optics.surroundings import choose_surroundings
from simulator.people.players import seat_players
from simulator.rendering.table_scene import TableScene
from simulator.scripts.acts import ScriptedSlap
from simulator.scripts.games import demo_script, write_script
from simulator.sound.kokoro import SAMPLE_RATE_HZ

SMALL = (320, 180)


def test_the_command_writes_a_film_with_its_table_and_truth(tmp_path):
    options = "--seed 1 --players 3 --seconds 4 --size 320x180 --fps 15 --silent"
    assert main([*options.split(), "--out", str(tmp_path)]) == 0
    script = write_script(1, players=3, max_seconds=4)
    truth = [json.loads(line) for line in (tmp_path / "truth.jsonl").read_text().splitlines()]
    assert truth == script.observations() + script.rulings()
    table = tomllib.loads((tmp_path / "table.toml").read_text())
    assert list(table["camera"][0]["seats"]) == table["players"] == list(script.players)
    with av.open(tmp_path / "game.mkv") as video:
        frames = list(video.decode(video=0))
    assert frames[-1].time == pytest.approx(script.duration, abs=0.15)
    left, top, right, bottom = (np.array(table["camera"][0]["pile"]) * (SMALL * 2)).astype(int)
    empty, played = (frames[i].to_ndarray(format="bgr24")[top:bottom, left:right] for i in (0, -1))
    assert (np.abs(played.astype(int) - empty).max(axis=2) > 30).mean() > 0.15


@pytest.mark.parametrize("options", ["--players 9", "--size 11x7", "--fps 0", "--deal 0"])
def test_bad_options_exit_with_2(options, tmp_path):
    with pytest.raises(SystemExit, match="2"):
        main([*options.split(), "--out", str(tmp_path)])


def test_picture_and_sound_keep_their_times_in_the_file(tmp_path):
    times, grey = [0, 0.034, 0.1, 0.133], np.full((270, 320), 128, np.uint8)
    click = np.zeros(SAMPLE_RATE_HZ)
    click[2400] = 0.5
    frames = [(t, grey) for t in times]
    write_matroska(tmp_path / "a.mkv", frames, click, choose_camera(1, SMALL), 25, "ultrafast")
    with av.open(tmp_path / "a.mkv") as video:
        assert [frame.time for frame in video.decode(video=0)] == pytest.approx(times)
    with av.open(tmp_path / "a.mkv") as video:
        blocks = list(video.decode(audio=0))
    assert blocks[0].time == 0
    assert np.hstack([block.to_ndarray() for block in blocks]).argmax() == 2400


@pytest.mark.parametrize("seed", range(4))
def test_every_slap_arrives_fast_and_stops_dead_on_the_pile_at_its_true_time(seed):
    script = write_script(seed, max_seconds=40, fast=seed % 2, match_rate=0.3, foul_rate=0.1)
    camera = choose_camera(seed)
    players = seat_players(seed, script.players, camera)
    hands = Choreography(script, players, camera.position).hands
    tracks = {
        hand.player.name: hand.track for hand in hands if hand.arm is hand.player.slapping_arm
    }
    slaps = [act for act in script.acts if isinstance(act, ScriptedSlap)]
    assert slaps
    for slap in slaps:
        palm = tracks[slap.player].over(slap.t + np.array([-0.002, 0, 0.002]))[:, :3]
        before, after = np.linalg.norm(np.diff(palm, axis=0), axis=1) / 0.002
        assert 0.7 < before < 6.5
        assert after < 0.05
        assert np.linalg.norm(palm[1, :2]) < 0.14


def test_the_picture_shows_a_slap_stopping_at_its_true_time():
    script, room = demo_script(1), choose_surroundings(1)
    camera = replace(choose_camera(1, (640, 360)), exposure_s=0.002, readout_s=0.0)
    slap = next(act for act in script.acts if isinstance(act, ScriptedSlap))
    x, y = camera.project(np.zeros(3)).astype(int)
    with closing(
        TableScene(script, seat_players(1, script.players, camera), camera, room)
    ) as scene:
        before, landed, after = (
            scene.picture_at(slap.t + delay)[y - 40 : y + 40, x - 40 : x + 40].astype(int)
            for delay in (-0.006, 0.002, 0.01)
        )
    assert np.abs(landed - before).mean() > 5 * np.abs(after - landed).mean()


def test_a_rolling_shutter_sees_lower_rows_later():
    camera = replace(choose_camera(1), tilt=0.0, pile_at=(0.5, 0.5), readout_s=0.02)
    half_height_m = camera.height / 2 / camera.px_per_m

    def sliding_at_one_metre_a_second(times):
        return np.array([[(t, half_height_m, 0), (t, -half_height_m, 0)] for t in times])

    top, bottom = ShutterSweep(camera, 0, sliding_at_one_metre_a_second).seen(1)[0]
    assert (bottom[0] - top[0]) / camera.px_per_m == pytest.approx(0.02)
