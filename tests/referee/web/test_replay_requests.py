"""These tests hold who may have a replay, what is refused, and that a live game goes first."""

import json
import threading
from contextlib import closing

import pytest

from referee.games.registry import GAMES
from referee.games.slapping import detectors
from referee.games.tacocat.web.video_import import JUDGING, MARKING, VideoImport
from referee.media.file import open_media
from referee.storage.user_data import UserData
from referee.web.replay import open_recordings, routes
from referee.web.replay.open_recordings import OpenRecordings
from referee.web.sockets import Sockets, serving
from tests.referee.films import CornerWatcher, write_film
from tests.referee.live.running import until
from tests.referee.web.pairing import on_linux, paired
from tests.referee.web.sites import site_of
from tests.referee.web.test_guard import ask, guard

__all__ = ["guard"]

ADDRESSES = ["calls", "scene", "frames", "sound.wav", "pose", "export.png"]
QUERY = "recording=:game&call=1&pose=0&camera=0&start=0&end=0.5"


@on_linux
def test_a_phone_gets_no_replay(guard, room):
    room.start()
    phone = paired(guard.invitation)
    assert not phone.view()["game"]["can_replay"]
    assert room.game()["can_replay"]
    for name in [*ADDRESSES, "verdict", "test"]:
        body = None if name in ADDRESSES else '{"name": "Ben"}'
        assert phone.ask(f"/api/replay/{name}?{QUERY}", body).status == 403


def test_the_guessers_get_none_until_the_turn_is_over(taboo):
    with (
        taboo.open(),
        closing(Sockets(0, None)) as sockets,
        serving(site_of(taboo.session, sockets.guard), sockets),
    ):
        taboo.start()
        taboo.act("start_turn")
        taboo.act("buzz_in")
        for name in ADDRESSES:
            answer = ask(sockets.guard, f"/api/replay/{name}?{QUERY}&role=scoreboard")
            assert json.loads(answer.text)["code"] == "guessing"
        assert ask(sockets.guard, f"/api/replay/calls?{QUERY}&role=holder").status == 200
        taboo.run_out()
        assert ask(sockets.guard, f"/api/replay/calls?{QUERY}&role=scoreboard").status == 200


def test_what_is_asked_amiss_is_refused_and_changes_nothing(guard, room):
    room.start()
    room.race()
    for address, body, words in [
        ("calls?recording=nothing", None, "no recording is named"),
        ("scene?recording=:game&call=2", None, "no call 2"),
        ("scene?recording=:game&call=nan", None, "as a number"),
        ("frames?recording=:game&camera=0&start=0&end=900", None, "up to 15 s"),
        ("verdict?recording=:game&call=1", '{"name": "Bem"}', "Ben"),
        ("verdict?recording=:game&call=1", "[]", "Send"),
    ]:
        answer = ask(guard, f"/api/replay/{address}", body=body)
        assert answer.status == 400
        assert words in json.loads(answer.text)["message"]
    assert room.of("verdict") == []


def test_frames_wait_for_a_game_that_is_pressed(guard, room, monkeypatch):
    room.start()
    room.race()
    made, packed_next, is_pressed = [], routes._packed_next, threading.Event()
    monkeypatch.setattr(routes, "_packed_next", lambda f: made.append(1) or packed_next(f))
    monkeypatch.setattr(open_recordings, "_LONGEST_WAIT_S", 600)
    looks = []
    pressed = property(lambda _: looks.append(1) or is_pressed.is_set())
    monkeypatch.setattr(type(room.session.game), "is_pressed", pressed)
    until(lambda: room.session.game.state.t > 1)
    is_pressed.set()
    asking = threading.Thread(target=ask, args=(guard, f"/api/replay/frames?{QUERY}"))
    asking.start()
    until(lambda: len(looks) > 5)
    made_meanwhile = len(made)
    is_pressed.clear()
    asking.join()
    assert made_meanwhile == 1 < len(made) - 1


def test_judging_that_is_cancelled_leaves_no_recording(
    tmp_path, data_folder, toy_detectors, monkeypatch
):
    class Slow(CornerWatcher):
        def process(self, frame):
            video_import._stopping.wait(frame.t > 1 and 600)
            return super().process(frame)

    monkeypatch.setattr(detectors, "TableWatcher", lambda *_: Slow())
    video_import = VideoImport(
        open_media(video := write_film(tmp_path / "clip.mp4")),
        "clip.mp4",
        OpenRecordings(GAMES, UserData(pytest.fail), pytest.fail),
    )
    video_import.draft = video_import.draft.changed(
        {"names": ["Ana", "Ben"], "pile": [0.3, 0.3, 0.7, 0.7], "seats": [[0, 0.5], [1, 0.5]]}
    )
    video_import.begin(tmp_path / "game")
    until(lambda: video_import.read_to > 0.5)
    assert (video_import.stage, (tmp_path / "game").is_dir()) == (JUDGING, True)
    video_import.stop()
    assert (video_import.stage, set(tmp_path.iterdir())) == (MARKING, {video})
