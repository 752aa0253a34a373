"""Windows' launcher runs in cmd.exe with nothing on PATH but stand-ins. CI runs this file."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.launcher.checkouts import copied_checkout
from tests.referee.live.running import PATIENCE_S

FROM_THE_STORE = "echo Python was not found\nexit /b 9009"


def fit(name, arguments="%*"):
    return f'set STAND_IN={name}\n"%REAL_PYTHON%" -I -S {arguments}'


@pytest.fixture
def computer(tmp_path):
    checkout, programs = copied_checkout(tmp_path), tmp_path / "my programs"
    programs.mkdir()
    places = dict.fromkeys(("LOCALAPPDATA", "USERPROFILE", "PROGRAMFILES"), str(tmp_path))
    path = f"{programs};{os.environ['SYSTEMROOT']}\\System32"
    # Wine's "for /f" fails if the temporary folder has a space in its name.
    places |= dict.fromkeys(("TEMP", "TMP"), f"{os.environ['SYSTEMROOT']}\\Temp")
    usual = os.environ | places | {"PATH": path, "REAL_PYTHON": sys.executable}

    def program(name, script):
        (programs / f"{name}.bat").write_text(f"@echo off\n{script}\n")

    def click(options="", **env):
        """Explorer starts a batch file in this way."""
        command = f'{os.environ["COMSPEC"]} /c ""{checkout / "Start on Windows.bat"}" {options}"'
        streams = {"input": b"\r\n", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        done = subprocess.run(command, **streams, cwd=programs, env=usual | env, timeout=PATIENCE_S)
        return done.stdout.decode(errors="replace"), done.returncode

    program("python", FROM_THE_STORE)
    return SimpleNamespace(checkout=checkout, program=program, click=click)


def test_with_only_the_stores_stand_in_it_says_how_to_get_python(computer):
    said, status = computer.click()
    assert (status, "python.org/downloads/windows" in said) == (1, True), said
    assert "Press Enter" in said


@pytest.mark.parametrize(
    ("listed", "tag"), [("-V:3.14[-64] * Python 3.14.2", "-V:3.14"), ("-3.12-64", "-3.12-64")]
)
def test_py_is_asked_only_for_a_version_that_it_lists(computer, listed, tag):
    lines = ('if "%1"=="-0" goto list', 'if "%1"=="-V:3.15" exit /b 1', fit("%1", "%2 %3 %4"))
    listing = ("echo Installed Pythons", "echo  -V:3.15 Python 3.15", f"echo  {listed}")
    computer.program("py", "\n".join([*lines, "exit /b %ERRORLEVEL%", ":list", *listing]))
    said, status = computer.click("--port 0")
    assert (status, f"ran {tag} --port 0" in said) == (0, True), said
    assert ("takes several minutes" in said, "Press Enter" in said) == (True, False)


def test_its_window_stays_open_after_a_failure(computer):
    computer.program("python3", fit("python3"))
    said, status = computer.click(STATUS="3")
    assert (status > 0, "ran python3" in said, "Press Enter" in said) == (True, True, True), said


def test_it_finds_a_python_that_is_not_on_the_path_and_then_prefers_its_own(computer, tmp_path):
    def lend_python(folder):
        folder.mkdir(parents=True)
        home = Path(sys.executable).parent
        for file in (home / "python.exe", *home.glob("*.dll")):
            shutil.copy(file, folder)
        return {"PYTHONHOME": sys.base_prefix}

    said, _ = computer.click(**lend_python(tmp_path / "Programs/Python/Python311"))
    assert ("ran itself" in said, "several minutes" in said) == (True, True), said
    said, _ = computer.click(**lend_python(computer.checkout / ".venv/Scripts"))
    assert ("ran itself" in said, "several minutes" in said) == (True, False), said


def test_alone_out_of_a_zip_it_asks_for_the_rest(computer):
    shutil.rmtree(computer.checkout / "launcher")
    said, status = computer.click()
    assert (status, "Extract the whole ZIP" in said) == (1, True), said
