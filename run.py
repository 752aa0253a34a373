"""Sets up a fresh checkout and runs it. Needs only Python.

python3 run.py demo [OPTIONS]      judge the bundled game
python3 run.py play [OPTIONS]      referee a live game of Taco Cat
python3 run.py taboo [OPTIONS]     referee a live game of Taboo
python3 run.py replay [OPTIONS]    replay a recorded game or a phone's video
python3 run.py test [OPTIONS]      run pytest
python3 run.py COMMAND [OPTIONS]   the same as: referee COMMAND, such as doctor or judge
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)

# Debian's names. OpenCV and sounddevice load the first three. The rest are for the simulator,
# MediaPipe, a browser, a virtual microphone and the watch on connections.
PLAY_LIBRARIES = ("libgl1", "libglib2.0-0", "libportaudio2")
TEST_LIBRARIES = (
    *PLAY_LIBRARIES, "git", "libegl-dev", "libgl-dev", "libgl1-mesa-dri", "libgles2",
    "fonts-comic-neue", "fonts-dejavu", "fonts-dosis", "fonts-league-spartan", "fonts-liberation",
    "fonts-quicksand", "chromium", "libasound2-plugins", "pulseaudio", "pulseaudio-utils",
    "flite", "strace",
)  # fmt: skip
GAMES = ("tacocat", "taboo")


def main() -> int:
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        print(__doc__, file=sys.stderr)
        return 2
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("The referee needs Python {}.{} or newer.".format(*OLDEST_PYTHON))
    is_test = sys.argv[1] == "test"
    install_libraries(TEST_LIBRARIES if is_test else PLAY_LIBRARIES)
    _install_packages(".[dev]" if is_test else ".")
    command_line = [str(PYTHON), *python_arguments(*sys.argv[1:])]
    if is_test:  # the referee stays where the user is, since their paths start there
        os.chdir(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, command_line)  # so that Ctrl+C reaches the referee alone
    signal.signal(signal.SIGINT, lambda *_: None)  # the referee gets it too, and tidies up
    return subprocess.call(command_line)


def python_arguments(task: str, *options: str) -> list[str]:
    if task == "test":
        return ["-m", "pytest", "--numprocesses=2", "--dist=worksteal", *options]
    if task == "taboo":
        task, options = "play", ("taboo", *options)
    elif task == "play" and not (options and options[0] in GAMES):
        options = ("tacocat", *options)
    return ["-P", "-m", "referee", task, *options]  # -P: import nothing from the user's folder


def install_libraries(wanted: tuple[str, ...]) -> None:
    if not shutil.which("apt-get"):
        return
    if not find_spec("ensurepip"):  # Debian ships it apart from Python
        wanted += (f"python{sysconfig.get_python_version()}-venv",)
    fields = "${db:Status-Status} ${Package} ${Provides}\n"
    listing = subprocess.check_output(["dpkg-query", "--show", "--showformat", fields], text=True)
    rows = (line.replace(",", " ").split() for line in listing.splitlines())
    installed = {name for row in rows if row[0] == "installed" for name in row[1:]}
    missing = [name for name in wanted if name not in installed]
    if missing:
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        subprocess.call([*apt, "update", "-qq"], stdout=sys.stderr)  # old lists may still do
        _step(f"Installing {', '.join(missing)}", [*apt, "install", "-y", "-qq", *missing])


def _install_packages(requirement: str) -> None:
    """Once for each state of the requirements, so that a second run needs no network."""
    wishes = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    done = VENV / f"installed-{hashlib.sha256(wishes + requirement.encode()).hexdigest()[:12]}"
    if done.exists() and PYTHON.exists():
        return
    _step(f"Making {VENV}", [sys.executable, "-m", "venv", str(VENV)])
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    _step("Installing Python packages", [*pip, "-c", "constraints.txt", "-e", requirement])
    done.touch()


def _step(purpose: str, command: list[str]) -> None:
    print(f"{purpose}...", file=sys.stderr)
    if not shutil.which(command[0]) or subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(
            f"This step failed: {' '.join(command)}\nMend what it reports, and run this again."
        )


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
