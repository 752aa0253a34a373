"""Both games go on through a camera's faults, with the real Webcam on a stand-in for OpenCV."""

import numpy as np
import pytest

from referee.devices import device_set, feed, webcam
from referee.devices.clock import now
from referee.live import background
from referee.live import game as live_game
from referee.media.file import open_media
from referee.recording.folder import open_recorded_media
from tests.referee.films import HEIGHT, STEP, WIDTH, CornerWatcher, write_film
from tests.referee.live.running import logged, until
from vision.frame import Frame


@pytest.fixture
def camera(game, usb, monkeypatch):
    """Its picture has the corner that the toy watcher reads."""

    def scene():
        image = np.full((*usb.size, 3), 200, np.uint8)
        image[:16, :16] = STEP * game.room.number
        return image

    usb.scene, usb.size = scene, (HEIGHT, WIDTH)
    monkeypatch.setattr(device_set, "Webcam", webcam.Webcam)
    return usb


def frames_come(camera, count=5):
    enough = len(camera.used) + count
    until(lambda: len(camera.used) >= enough)


@pytest.mark.parametrize("code", ["lost", "frozen", "black", "failed"])
def test_a_camera_at_fault_pauses_the_game_until_it_is_mended(game, camera, monkeypatch, code):
    room, scene = game.room, camera.scene
    with room.open(is_deaf=True):
        game.start()
        frames_come(camera)
        with monkeypatch.context() as trouble:
            trouble.setattr(feed, "_STALLED_S", 0.1 if code in ("lost", "black") else 60)
            frames_come(camera, 2)
            if code == "lost":
                camera.flows.clear()  # The read blocks.
            camera.noise = code != "frozen"
            scenes = {"black": lambda: scene() // 16, "failed": lambda: 1 / 0}
            camera.scene = scenes.get(code, scene)
            until(lambda: (room.game()["awaited"] or {}).get("code") == code)
            until(
                lambda: room.view() and str(room.session.devices.cameras[0].fault) in room.warnings
            )
            until(lambda: room.session.game.state.paused)
        camera.scene, camera.noise = scene, True
        camera.flows.set()
        until(lambda: not room.game()["awaited"] and not room.session.game.state.paused)
        game.score()
    assert logged(room.session.game.recorder.folder) == room.lines


def test_a_new_size_and_jumps_in_time_cost_no_call_and_no_frame(game, camera, monkeypatch):
    room, process = game.room, CornerWatcher.process

    def at_any_size(watcher, frame):
        return process(watcher, Frame(frame.t, frame.image[:HEIGHT, :WIDTH]))

    monkeypatch.setattr(CornerWatcher, "process", at_any_size)
    with room.open(is_deaf=True):
        began = now()
        game.start()
        for camera.jump_s, camera.size in ((0, (48, 64)), (3600, (97, 65)), (-0.3, (48, 64))):
            frames_come(camera)
        game.score()
    (track,) = open_recorded_media(room.session.game.recorder.folder, pytest.fail)
    times, heights = zip(*((frame.t, len(frame.image)) for frame in track.frames()), strict=True)
    assert (len(track.parts), set(heights)) == (3, {48, 96})
    assert len(times) >= 13
    assert times[-1] < now() - began


def test_a_microphone_that_raises_pauses_the_game_and_is_opened_again(game, impatient):
    room = game.room
    with room.open():
        game.start()
        room.sound = lambda: [][0]
        until(lambda: (room.game()["awaited"] or {}).get("code") == "failed")
        until(lambda: room.view() and any("IndexError" in each for each in room.warnings))
        del room.sound
        until(lambda: not room.game()["awaited"] and not room.session.game.state.paused)
        game.score()


def test_a_file_that_vanishes_is_named(room, tmp_path):
    film = open_media(write_film(tmp_path / "film.mkv", 0.2, sound=None))
    film.path.unlink()
    with room.open(cameras=[film]):
        (fault,) = until(lambda: room.view()["faults"])
    assert (fault["name"], fault["code"]) == ("film.mkv", "failed")


def test_a_turn_keeps_its_time_while_the_computer_sleeps(taboo, monkeypatch):
    with taboo.open(is_deaf=True):
        taboo.start()
        taboo.act("start_turn")
        monkeypatch.setattr(live_game, "now", lambda: now() + 3600)
        until(lambda: taboo.game()["is_paused"])
        taboo.act("resume")
        until(lambda: taboo.game()["is_running"])
        assert (taboo.view()["seconds_left"] > 400, taboo.of("time_up")) == (True, [])


def test_an_ear_that_stalls_is_owned_up_to_once(taboo, monkeypatch):
    monkeypatch.setattr(background, "_BEHIND_S", 0.05)
    taboo.may_think.clear()
    with taboo.open():
        taboo.start()
        until(lambda: taboo.warnings)
        assert taboo.game()["is_behind"]
        taboo.may_think.set()
    assert ["cannot keep up" in each for each in taboo.warnings] == [True]
