"""The launchers of Linux and macOS run with nothing on PATH but stand-ins."""

import os
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from launcher import pythons
from launcher.environment import ROOT
from tests.launcher.checkouts import copied_checkout

pytestmark = pytest.mark.skipif(os.name == "nt", reason="tests/windows has Windows' launcher")
LINUX, MAC = "Start on Linux.sh", "Start on Mac.command"
TOO_OLD, BROKEN = "echo 3.9 is too old; exit 1", "exit 127"
on_both = pytest.mark.parametrize("launcher", [LINUX, MAC])


def fit(name):
    return f'STAND_IN={name} exec "{sys.executable}" -I -S "$@"'


def program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


@pytest.fixture
def computer(tmp_path):
    home, checkout, programs = tmp_path / "home", copied_checkout(tmp_path), tmp_path / "my bin"
    programs.mkdir()
    for name in ("readlink", "mktemp", "rm"):
        (programs / name).symlink_to(shutil.which(name))

    def start(launcher, *options, stdin=subprocess.DEVNULL, **env):
        return subprocess.Popen(
            [checkout / launcher, *options],
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            cwd="/",
            env={"PATH": str(programs), "HOME": str(home)} | env,
        )

    def click(*arguments, **env):
        with start(*arguments, **env) as process:
            return process.stdout.read(), process.wait()

    return SimpleNamespace(home=home, checkout=checkout, bin=programs, start=start, click=click)


@on_both
def test_it_passes_over_the_pythons_that_will_not_do(computer, launcher):
    program(computer.bin / "python3", TOO_OLD)
    program(computer.bin / "python3.11", BROKEN)
    program(computer.bin / "python3.12", fit("3.12"))
    said, status = computer.click(launcher, "--port", "0")
    assert (said.splitlines()[-1], status) == ("ran 3.12 --port 0", 0)
    assert "takes several minutes" in said


def test_it_finds_a_python_that_only_a_terminal_has_on_its_path(computer):
    program(computer.home / ".pyenv/versions/3.12.1/bin/python3", fit("pyenv"))
    assert "ran pyenv" in computer.click(LINUX)[0]


def test_a_finished_installation_is_used_and_a_half_made_or_broken_one_is_not(computer):
    program(computer.bin / "python3", fit("system"))
    program(computer.checkout / ".venv/bin/python", fit("installed"))
    said, _ = computer.click(LINUX)
    assert ("ran installed" in said, "several minutes" in said) == (True, False)
    (computer.checkout / ".venv/unfinished").touch()
    assert "ran system" in computer.click(LINUX)[0]
    (computer.checkout / ".venv/unfinished").unlink()
    program(computer.checkout / ".venv/bin/python", BROKEN)
    assert "ran system" in computer.click(LINUX)[0]


@pytest.mark.parametrize("python", [None, TOO_OLD])
def test_with_no_python_that_will_do_it_says_how_to_get_one(computer, python):
    if python:
        program(computer.bin / "python3", python)
    said, status = computer.click(LINUX)
    assert (status, "3.9 is too old" in said) == (1, bool(python))
    assert all(words in said for words in ("needs Python", "precisa do", "cần", "python.org"))


def test_a_mac_never_starts_the_python_that_offers_to_fetch_xcode(computer):
    script = computer.checkout / "launcher/start.sh"
    stub = computer.bin / "python3"
    moved = re.sub(r"(?<= )/(Library|opt|usr/local)/", rf"{computer.home}/\1/", script.read_text())
    script.write_text(moved.replace("/usr/bin/python3", str(stub)))
    program(computer.bin / "uname", "echo Darwin")
    program(stub, fit("xcode"))
    said, status = computer.click(MAC)
    assert (status, "downloads/macos" in said) == (1, True)
    installed = computer.home / "Library/Frameworks/Python.framework/Versions/3.14/bin/python3"
    program(installed, fit("python.org"))
    assert "ran python.org" in computer.click(MAC)[0]


@on_both
def test_alone_out_of_a_zip_it_asks_for_the_rest(computer, launcher):
    shutil.rmtree(computer.checkout / "launcher")
    said, status = computer.click(launcher)
    assert (status, said.startswith("Extract the whole ZIP")) == (1, True)


@on_both
def test_a_link_on_the_desktop_leads_to_the_checkout(computer, launcher, tmp_path):
    program(computer.bin / "python3", fit("system"))
    (tmp_path / "Referee").symlink_to(computer.checkout / launcher)
    assert "ran system" in computer.click(tmp_path / "Referee")[0]


@pytest.mark.parametrize(("status", "stays"), [(0, False), (130, False), (3, True)])
def test_its_window_stays_open_only_after_a_failure(computer, status, stays):
    program(computer.bin / "python3", fit("system"))
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"\nleft over\n")
    with computer.start(LINUX, stdin=terminal, STATUS=str(status)) as process:
        assert ("Press Enter" in process.stdout.read()) == stays
    assert process.returncode == (status if stays else 0)
    assert os.read(terminal, 100) == (b"left over\n" if stays else b"\n")
    os.close(keyboard)
    os.close(terminal)


@pytest.mark.parametrize(("terminal", "option"), [("gnome-terminal", "--"), ("xterm", "-e")])
def test_a_file_manager_that_gives_it_no_window_gets_one(computer, terminal, option):
    program(computer.bin / "python3", fit("system"))
    program(computer.bin / terminal, 'echo "window $1"; shift; exec "$@"')
    said, _ = computer.click(LINUX, DISPLAY="a screen")
    assert re.findall(r"^(?:window|ran) .*", said, re.M) == [f"window {option}", "ran system"]
    assert "window " + option not in computer.click(LINUX)[0]


def test_a_broken_terminal_is_passed_over_and_a_closed_one_is_the_end(computer):
    program(computer.bin / "python3", fit("system"))
    program(computer.bin / "gnome-terminal", "exit 1")
    assert "ran system" in computer.click(LINUX, DISPLAY="a screen")[0]
    for terminal in ("konsole", "xterm"):
        program(computer.bin / terminal, f'echo "window {terminal}"; shift; "$@"; exit 1')
    said, _ = computer.click(LINUX, DISPLAY="a screen")
    assert re.findall(r"^(?:window|ran) .*", said, re.M) == ["window konsole", "ran system"]


def test_the_launchers_name_the_versions_that_will_do():
    versions = [f"3.{minor}" for minor in range(pythons.NEWEST[1], pythons.OLDEST[1] - 1, -1)]
    for system in ("windows", "mac", "linux"):
        message = (ROOT / f"launcher/messages/get-python-{system}.txt").read_text("utf-8")
        assert versions[0] in message
        assert set(re.findall(r"3\.\d+", message)) <= set(versions)


def test_git_hands_out_each_launcher_as_its_system_needs_it():
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    listing = ["git", "ls-files", "--format=%(objectmode) %(eolinfo:index) %(eolattr)", "Start on*"]
    assert subprocess.check_output(listing, cwd=ROOT, text=True).splitlines() == [
        "100755 lf text eol=lf",
        "100755 lf text eol=lf",
        "100644 crlf -text",
    ]
