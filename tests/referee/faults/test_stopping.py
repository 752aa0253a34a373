"""Ctrl+C, a shutdown or a closed terminal may stop a command at any moment."""

import os
import subprocess
import sys

import pytest

from referee.recording.folder import open_recorded_media
from referee.storage.entry import describe
from tests.referee.films import write_film
from tests.referee.live.running import DEMO, PATIENCE_S, ROOT, logged
from tests.referee.review.export.test_export import write_earlier_export

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends Unix signals")
STOPPED = (130, "referee: stopped.")
SCRIPT = """
import atexit, signal, sys, time
from signal import SIGHUP, SIGINT, SIGTERM, raise_signal
from referee.cli import stopping

signal.signal(SIGINT, signal.SIG_DFL)
signal.signal(SIGHUP, signal.SIG_DFL)
{before}

def command():
    try:
        {work}
    finally:
        {tidying}
        print("tidied")
    return 0

sys.exit(stopping.run_stoppably(command))
"""


def python(*arguments, cwd):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        text=True,
        cwd=cwd,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        timeout=PATIENCE_S,
    )


@pytest.fixture
def script(tmp_path):
    def run(work, tidying="", before=""):
        return python("-c", SCRIPT.format(work=work, tidying=tidying, before=before), cwd=tmp_path)

    return run


@pytest.fixture
def interrupted(tmp_path):
    def run(signals, *arguments):
        done = python("-m", "tests.referee.faults.interrupted", signals, *arguments, cwd=tmp_path)
        assert "Traceback" not in done.stderr, done.stderr
        assert (done.returncode, done.stderr.splitlines()[-1]) == STOPPED

    return run


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_further_signals_do_not_cut_the_tidying_short(script, name):
    done = script(f"raise_signal({name}); print('went on')", "[*map(raise_signal, (2, 2, 15, 1))]")
    assert (done.returncode, done.stderr.splitlines()[-1]) == STOPPED
    assert (done.stdout, done.stderr.count("finishing")) == ("tidied\n", 1)


def test_tidying_that_hangs_is_given_up_at_a_later_ctrl_c(script):
    done = script("raise_signal(SIGINT)", "stopping._PATIENCE_S = -1; raise_signal(SIGINT)")
    assert (done.returncode, done.stdout) == (130, "")
    assert "at once" in done.stderr


def test_an_import_is_finished_first(script, tmp_path):
    (tmp_path / "library.py").write_text("import signal; signal.raise_signal(2); print('whole')")
    done = script("import library; time.sleep(600)", before="stopping._PATIENCE_S = 600")
    assert (done.returncode, done.stdout) == (130, "whole\ntidied\n")


def test_an_interrupt_that_python_drops_comes_again(script):
    dying = "class Dying:\n def __del__(self): raise_signal(SIGINT)"
    done = script("Dying(); time.sleep(600)", before=dying)
    assert (done.returncode, done.stderr.strip(), done.stdout) == (*STOPPED, "tidied\n")


def test_an_interrupt_that_became_another_error_shows_no_traceback(script):
    done = script("raise_signal(SIGINT)", "raise ImportError")
    assert (done.returncode, done.stderr.strip()) == STOPPED


def test_a_command_that_is_done_stays_done(script):
    done = script("pass", before="atexit.register(raise_signal, SIGTERM)")
    assert (done.returncode, done.stderr) == (0, "")


def test_nohup_is_obeyed(script):
    done = script("raise_signal(SIGHUP)", before="signal.signal(SIGHUP, signal.SIG_IGN)")
    assert (done.returncode, done.stderr) == (0, "")


def test_while_the_models_load_no_recording_is_begun(interrupted, table, tmp_path):
    film = write_film(tmp_path / "clip.mkv", 1)
    options = ("--table", table, "--camera", film, "--out", "game", "--port", 0, "--no-browser")
    interrupted("SIGINT@referee.games.slapping.detectors:watcher", "play", "tacocat", *options)
    assert not (tmp_path / "game").exists()


def test_a_live_game_that_is_stopped_twice_is_whole_and_can_be_resumed(
    interrupted, table, tmp_path
):
    film = write_film(tmp_path / "clip.mkv", 20)
    options = ("--table", table, "--camera", film, "--out", "game", "--port", 0, "--no-browser")
    signals = "SIGTERM@referee.games.tacocat.live.snapshots:Snapshots.just_after"
    signals += ",SIGINT@referee.live.recorder:LiveRecorder.close"
    interrupted(signals, "play", "tacocat", *options)
    files = open_recorded_media(tmp_path / "game", pytest.fail)
    assert [file.duration > 2 for file in files] == [True, True]  # Only a finished file has one.
    assert "takes_pile" in [line["type"] for line in logged(tmp_path / "game")]
    assert describe(tmp_path / "game").can_resume


def test_judging_that_is_stopped_as_it_copies_leaves_nothing(interrupted, table, tmp_path):
    write_film(tmp_path / "clip.mkv", 1)
    interrupted(
        "SIGTERM@referee.recording.folder:copy_to_matroska", "judge", "clip.mkv", "--out", "game"
    )
    assert sorted(path.name for path in tmp_path.iterdir()) == ["clip.mkv", "table.toml"]


def test_an_export_that_is_stopped_leaves_the_earlier_one(interrupted, tmp_path):
    earlier = write_earlier_export(tmp_path / "slap.mp4")
    place = "referee.review.export.slow_motion:with_margin"
    interrupted(f"SIGTERM@{place}", "replay", DEMO, "--export", "slap.mp4")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [earlier]
