"""Installs the system libraries that are missing, on Debian and its kin."""

import os
import shutil
import subprocess
import sys
import sysconfig
from contextlib import suppress
from importlib.util import find_spec

from launcher.steps import say, step

# OpenCV and sounddevice load the first three. The rest are for the simulator, MediaPipe, a
# browser, a virtual microphone, the watch on connections and names in other scripts.
PLAY_LIBRARIES = ("libgl1", "libglib2.0-0", "libportaudio2")
TEST_LIBRARIES = (
    *PLAY_LIBRARIES, "git", "libegl-dev", "libgl-dev", "libgl1-mesa-dri", "libgles2",
    "fonts-comic-neue", "fonts-dejavu", "fonts-dosis", "fonts-league-spartan", "fonts-liberation",
    "fonts-quicksand", "chromium", "libasound2-plugins", "pulseaudio", "pulseaudio-utils",
    "flite", "strace", "fonts-wqy-microhei", "fonts-lohit-deva", "fonts-noto-color-emoji",
    "libfribidi0", "firefox-esr",
)  # fmt: skip


def install_libraries(wanted: tuple[str, ...]) -> None:
    """Installs those that are missing. apt itself says how much it will fetch and store."""
    if not (shutil.which("apt-get") and shutil.which("dpkg-query")):
        return
    if not find_spec("ensurepip"):  # Debian ships it apart from Python.
        wanted += (f"python{sysconfig.get_python_version()}-venv",)
    fields = "${db:Status-Status} ${Package} ${Provides}\n"
    listing = subprocess.check_output(["dpkg-query", "--show", "--showformat", fields], text=True)
    rows = (line.replace(",", " ").split() for line in listing.splitlines())
    installed = {name for row in rows if row[0] == "installed" for name in row[1:]}
    missing = [name for name in wanted if name not in installed]
    if missing:
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        say(f"The referee needs these system packages: {', '.join(missing)}")
        with suppress(OSError):  # Old lists may still do.
            subprocess.call([*apt, "update", "-qq"], stdout=sys.stderr)
        step("Installing them", [*apt, "install", "-y", *missing])
