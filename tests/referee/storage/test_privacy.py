"""Nobody else can read what is kept, and a crash leaves no video behind."""

import os
import stat
from pathlib import Path

import pytest

from referee.storage import quota
from referee.storage.user_data import UserData
from tests.referee.live.running import DEMO, DEMO_FILM, DEMO_TABLE, fetch, replaying, until
from tests.referee.storage.stored_games import games

unix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")


def is_private(folder):
    return stat.S_IMODE(folder.stat().st_mode) == 0o700


def contents(folder):
    return [path for path in folder.rglob("*") if path.is_file() and path.stat().st_size]


@unix_only
def test_a_new_data_folder_and_each_recording_are_private(room, data_folder, referee):
    with room.open():
        room.start()
    referee("judge", DEMO / "events.jsonl", "--out", "judged")
    assert all(map(is_private, (data_folder, room.session.game.recorder.folder, Path("judged"))))


@unix_only
@pytest.mark.parametrize("has_other_uses", [False, True])
def test_an_older_data_folder_becomes_private(data_folder, referee, has_other_uses):
    games(data_folder, 1, 10)
    for folder in (data_folder, data_folder / "recordings"):
        folder.chmod(0o755)
    if has_other_uses:
        (data_folder / "shared with the family").mkdir()
    referee("recordings")
    assert is_private(data_folder / "recordings")
    assert is_private(data_folder) != has_other_uses


def test_a_kill_leaves_neither_the_upload_nor_a_half_judged_game(data_folder):
    table = b'{"names": ["Ana", "Ben"], "pile": [0.4, 0.35, 0.6, 0.7], "seats": [[0,0], [1,1]]}'
    with replaying() as page:
        for address, body in (("?name=a.mkv", DEMO_FILM.read_bytes()), ("/table", table)):
            assert fetch(f"{page.url}api/video{address}", body)[0] == 200
        fetch(f"{page.url}api/video/judge", b"{}")
        until(lambda: list(data_folder.glob("recordings/*/*/recording.toml")))
        UserData(pytest.fail)
        assert list(data_folder.rglob("a.mkv"))
        page.process.kill()
        page.process.wait()
    assert UserData(pytest.fail).recordings.entries() == []
    assert contents(data_folder) == []


def test_a_video_named_to_the_command_is_stored_only_when_judged(data_folder):
    with replaying(DEMO_FILM, "--table", DEMO_TABLE) as page:
        until(lambda: page.of("flip"))
        page.process.kill()
        page.process.wait()
    assert (UserData(pytest.fail).recordings.entries(), contents(data_folder)) == ([], [])


def test_an_upload_that_the_first_release_left_is_cleared_away(data_folder):
    left = data_folder / "videos-a1b2c3d4/tmp_x9y8z7w/a.mov"
    mine = data_folder / "videos-holidays/b.mov"
    for path in (left, mine):
        path.parent.mkdir(parents=True)
        path.write_text("film")
    UserData(pytest.fail)
    assert list(data_folder.iterdir()) == [mine.parent]


def test_with_recording_off_the_score_alone_outlives_a_stop(game, data_folder):
    def score():
        return [each.get("cards", each.get("score")) for each in sides(room.game())]

    def sides(view):
        return view.get("players") or view["teams"]

    with (room := game.room).open():
        room.act("settings", record=False)
        game.start()
        game.score()
        before = score()
        assert (room.game()["recording"], room.game()["can_replay"]) == ("off", False)
    with room.open():
        room.act("settings", record=True)
        (entry,) = room.view()["recordings"]
        room.act("resume_game", name=entry["name"])
        assert (score(), room.game()["recording"]) == (before, "off")
        assert list(data_folder.rglob("*.mkv")) == []
        room.act("end")
        assert list((data_folder / "recordings").iterdir()) == []


def test_a_score_that_nobody_resumes_goes_after_a_day(room, monkeypatch):
    with room.open():
        room.act("settings", record=False)
        room.start()
        room.show(1)
    tomorrow = quota.time() + 25 * 3600
    monkeypatch.setattr(quota, "time", lambda: tomorrow)
    with room.open():
        assert room.view()["recordings"] == []


def test_a_game_that_is_resumed_with_recording_off_is_not_filmed(room, data_folder):
    with room.open():
        room.start()
        room.show(1)
    films = sorted(data_folder.rglob("*.mkv"))
    with room.open():
        room.act("settings", record=False)
        room.act("resume_game", name=room.view()["recordings"][0]["name"])
        room.show(2)
        room.act("end")
    assert sorted(data_folder.rglob("*.mkv")) == films != []
