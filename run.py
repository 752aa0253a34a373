"""Sets up a fresh checkout and runs it. Needs only Python.

python3 run.py demo [OPTIONS]    judge the bundled game
python3 run.py play [OPTIONS]    referee a live table
python3 run.py test [OPTIONS]    run pytest
"""

import hashlib
import os
import shutil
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
# MediaPipe, a browser and a virtual microphone.
DEMO_LIBRARIES = ("libgl1", "libglib2.0-0", "libportaudio2")
TEST_LIBRARIES = (
    *DEMO_LIBRARIES, "git", "libegl-dev", "libgl-dev", "libgl1-mesa-dri", "libgles2",
    "fonts-comic-neue", "fonts-dejavu", "fonts-dosis", "fonts-league-spartan", "fonts-liberation",
    "fonts-quicksand", "chromium", "libasound2-plugins", "pulseaudio", "pulseaudio-utils",
)  # fmt: skip
TASKS = {
    "demo": (DEMO_LIBRARIES, ".", ("referee", "demo")),
    "play": (DEMO_LIBRARIES, ".", ("referee", "play", "tacocat")),
    "test": (TEST_LIBRARIES, ".[dev]", ("pytest",)),
}


def main() -> int:
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        print(__doc__, file=sys.stderr)
        return 2
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("The referee needs Python {}.{} or newer.".format(*OLDEST_PYTHON))
    libraries, requirement, command = TASKS[sys.argv[1]]
    _install_libraries(libraries)
    _install_packages(requirement)
    return subprocess.call([str(PYTHON), "-m", *command, *sys.argv[2:]], cwd=ROOT)


def _install_libraries(wanted: tuple[str, ...]) -> None:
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
    sys.exit(main())
