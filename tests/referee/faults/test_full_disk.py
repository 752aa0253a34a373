"""These tests fill the disk outside a live game."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from referee.storage.settings import Settings
from referee.storage.user_data import UserData
from tests.referee.faults.full_disk import room_for
from tests.referee.films import write_film
from tests.referee.live.running import DEMO, ROOT
from tests.referee.review.export.test_export import write_earlier_export


def test_a_film_that_does_not_fit_leaves_nothing_in_the_way(referee, table, toy_detectors):
    write_film("clip.mkv")
    with room_for(4000):
        run = referee("judge", "clip.mkv", "--out", "game")
    assert (run.status, "game: the recording cannot be written" in run.err) == (2, True)
    assert referee("judge", "clip.mkv", "--out", "game").status == 0


def test_a_log_that_does_not_fit_is_named_and_still_opens(referee, table):
    words = [{"type": "word", "t": t / 10, "word": "taco"} for t in range(200)]
    Path("log.jsonl").write_text("".join(f"{json.dumps(word)}\n" for word in words))
    with room_for(4000), pytest.MonkeyPatch.context() as patch:
        patch.setattr("referee.console.say", lambda _: None)  # What is printed goes to a file too.
        run = referee("judge", "log.jsonl", "--out", "game")
    assert (run.status, "game: the recording cannot be written" in run.err) == (2, True)
    assert referee("judge", "game", "--json").of("word")


def test_an_export_that_does_not_fit_leaves_the_earlier_one(referee, tmp_path):
    name = "slap.mp4"
    earlier = write_earlier_export(Path(name))
    with room_for(4000):
        run = referee("replay", DEMO, "--export", name)
    assert (run.status, f"{name}: this cannot be written" in run.err) == (2, True)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [earlier]


def test_settings_that_do_not_fit_leave_the_earlier_ones(data_folder):
    user_data = UserData((warnings := []).append)
    user_data.settings_file.change({"language": "vi"})
    with room_for(10):
        user_data.settings_file.change({"language": "pt"})
    assert (UserData(pytest.fail).settings(), len(warnings)) == (Settings(language="vi"), 1)
    assert {path.name for path in data_folder.iterdir()} - {".lock"} == {"settings.toml"}


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a file that is always full")
def test_output_that_does_not_fit_is_named():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "referee", "deck", "recordings/taboo-en/deck.json"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, cwd=ROOT)
    (message,) = done.stderr.splitlines()
    assert (done.returncode, "the output cannot be written (No space" in message) == (1, True)
