"""`run.py` stands in for the `referee` command."""

import os
import sys
from pathlib import Path

import pytest

import run

pytestmark = pytest.mark.skipif(
    sys.platform == "win32", reason="These stand in for exec, which run.py does not use on Windows."
)


@pytest.fixture
def started(monkeypatch, tmp_path):
    """Gives what Python is started with, and where."""

    def start(typed):
        monkeypatch.setattr(sys, "argv", ["run.py", *typed.split()])
        with pytest.raises(SystemExit) as replaced:
            run.main()
        return " ".join(replaced.value.code), Path.cwd()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(run, "install_libraries", len)
    monkeypatch.setattr(run, "install_packages", lambda *_: None)
    monkeypatch.setattr(os, "execv", lambda _, line: sys.exit(line[1:]))
    return start


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("", "open"),
        ("--port 0", "open --port 0"),
        ("open --port 0", "open --port 0"),
        ("--version", "--version"),
        ("play", "play tacocat"),
        ("play --port 0", "play tacocat --port 0"),
        ("play tacocat", "play tacocat"),
        ("play taboo --port 0", "play taboo --port 0"),
        ("taboo --port 0", "play taboo --port 0"),
        ("doctor", "doctor"),
        ("judge game.mp4", "judge game.mp4"),
    ],
)
def test_a_command_runs_in_the_users_own_folder(started, tmp_path, typed, command):
    assert started(typed) == (f"-P -m referee {command}", tmp_path)


@pytest.mark.parametrize("option", ["-h", "--help"])
def test_help_installs_nothing(monkeypatch, capsys, option):
    monkeypatch.setattr(sys, "argv", ["run.py", option])
    monkeypatch.setattr(run, "install_libraries", pytest.fail)
    assert run.main() == 0
    assert "run.py taboo" in capsys.readouterr().out


def test_the_tests_run_in_the_checkout(started):
    arguments, folder = started("test -k decks")
    assert (arguments.split()[1], arguments[-8:], folder) == ("pytest", "-k decks", run.ROOT)
