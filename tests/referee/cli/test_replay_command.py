"""These tests run `referee replay` in the terminal."""

import shutil

import cv2
import pytest

from tests.referee.films import write_film
from tests.referee.live.running import DEMO, logged
from tests.referee.review.replay.logged_games import taboo_recording


def test_a_recording_is_found_by_its_name_and_exported(referee, data_folder, tmp_path):
    shutil.copytree(DEMO, data_folder / "recordings" / "friday")
    run = referee("replay", "friday", "--slap", 2, "--export", "two.png", "--json")
    assert (run.status, run.lines) == (0, [{"file": "two.png", "slap": 2}])
    assert cv2.imread(str(tmp_path / "two.png")).shape[1] > 800


def test_a_video_is_judged_for_its_export_and_kept_only_if_asked(
    referee, table, toy_detectors, tmp_path
):
    write_film("clip.mp4")
    assert referee("replay", "clip.mp4", "--export", "one.png").status == 0
    files = sorted(path.name for path in tmp_path.rglob("*") if path.is_file())
    assert files == ["clip.mp4", "one.png", "table.toml"]

    run = referee("replay", "clip.mp4", "--export", "two.png", "--slap", 2)
    assert (run.status, "clip.mp4: there is no slap race 2" in run.err) == (2, True)
    assert referee("replay", "clip.mp4", "--export", "one.png", "--out", "game").status == 0
    assert [line["player"] for line in logged(tmp_path / "game") if "margin" in line] == ["Ana"]


@pytest.mark.parametrize(
    ("arguments", "blamed", "mend"),
    [
        ([DEMO, "--slap", 4], "demo", "--slap 1 to 3"),
        ([DEMO, "--slap", 0, "--export", "x.png"], "demo", "--slap 1 to 3"),
        ([DEMO, "--export", "x.gif"], "x.gif", ".png"),
        ([DEMO, "--out", "new"], "demo", "referee judge"),
        ([DEMO, "--port", 99999], "--port", "Give another"),
        (["--export", "x.png"], "replay", "RECORDING"),
        (["nothing"], "nothing", "referee recordings"),
        (["empty"], "empty", "no recording"),
        (["notes.txt"], "notes.txt", "not a video"),
        (["sound.wav"], "sound.wav", "Give a video"),
        (["clip.mp4", "--export", "x.png"], "clip.mp4", "--table"),
        (["clip.mp4", "--out", "taboo"], "taboo", "new or empty"),
        (["taboo", "--export", "x.png"], "taboo", "no slap race"),
    ],
)
def test_bad_input_is_named_with_its_mend(referee, tmp_path, arguments, blamed, mend):
    for name in ("empty", "taboo"):
        (tmp_path / name).mkdir()
    taboo_recording(tmp_path / "taboo")
    (tmp_path / "notes.txt").write_text("Ben was last.")
    write_film("clip.mp4", 0.2, sound=None)
    write_film("sound.wav", 0.2, picture=None, sound="pcm_s16le")
    run = referee("replay", *arguments, "--no-browser")
    assert (run.status, run.out) == (2, "")
    assert blamed in run.err
    assert mend in run.err
    assert not list(tmp_path.glob("x.*"))
