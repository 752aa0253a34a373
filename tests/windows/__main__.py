"""Runs the referee's main job in Windows' Python under Wine: python -m tests.windows"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.windows import wine
from tests.windows.clips import CLIPS, lay_out

_SHORT = ("tests/windows/test_double_click.py", "tests/windows/test_main_job.py")
_WHOLE = (
    "tests/windows",  # These come first, while the cache is empty.
    "tests/models",
    "tests/referee/storage",
    "tests/launcher",
    "tests/referee/devices/test_workers.py",
    "tests/referee/games/taboo/decks",
    "tests/referee/media/test_pictures.py",
    "tests/referee/review/export/test_export.py",
    "tests/referee/review/export/test_lettering.py",
)


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tests.windows",
        description=__doc__,
        epilog="Other arguments go to pytest, in place of the usual tests.",
    )
    parser.add_argument("--short", action="store_true", help="run only the main job, as CI does")
    parser.add_argument("--install", action="store_true", help="only install what it needs")
    parser.add_argument(
        "--installed",
        type=Path,
        metavar="FILE",
        help="start while Linux's packages are being installed; FILE appears when that has ended",
    )
    arguments, for_pytest = parser.parse_known_args()
    python = wine.install()
    if arguments.install:
        return 0
    with tempfile.TemporaryDirectory(prefix="run-", dir=wine.HOME) as scratch:
        tests = for_pytest or (_SHORT if arguments.short else _WHOLE)
        with ThreadPoolExecutor() as pool:  # Windows leaves a core free while it fetches models.
            on_linux = pool.submit(_judge_on_linux, Path(scratch, "linux"), arguments.installed)
            status = _test(python, Path(scratch), tests)
        on_linux.result()
    return status


def _test(python, scratch, tests):
    """Each run has a new Windows profile, and so an empty model cache."""
    checkout, settings = scratch / wine.USER, wine.environment(scratch / "wine")
    _copy_checkout(checkout)
    if real_data := os.environ.get("REFEREE_REAL_DATA"):
        settings["REFEREE_REAL_DATA"] = wine.windows_path(real_data)
        settings["REFEREE_LINUX_RESULTS"] = wine.windows_path(scratch / "linux")
    try:
        wine.run("wine", "winecfg", "-v", "win10", env=settings)
        wine.add_random_numbers(scratch / "wine")
        _lend_fonts(scratch / "wine" / "drive_c" / "users" / wine.USER)
        # Python under Wine cannot start with a plain file as its output, so it gets a pipe.
        with subprocess.Popen(
            ["wine", python, "-u", "-m", "pytest", "--durations=10", *tests],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=checkout,
            env=settings,
        ) as pytest:
            while printed := pytest.stdout.read1():
                print(printed.decode("cp1252", "replace"), end="", flush=True)
        return pytest.returncode
    finally:
        # It ends only this run's own prefix.
        subprocess.call(["wineserver", "--kill"], env=settings)


def _copy_checkout(copy):
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in os.fsdecode(subprocess.check_output(listing, cwd=wine.ROOT)).split("\0"):
        if (wine.ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(wine.ROOT / name, copy / name)


def _lend_fonts(profile):
    """Wine has none in Windows' folders, so this computer's become the user's own."""
    (folder := profile / "AppData/Local/Microsoft/Windows").mkdir(parents=True, exist_ok=True)
    (folder / "Fonts").symlink_to("/usr/share/fonts")


def _judge_on_linux(results, installed):
    if not (real_data := os.environ.get("REFEREE_REAL_DATA")):
        return
    while installed and not installed.exists():
        time.sleep(0.2)
    settings = os.environ | {"REFEREE_DATA": str(results / "data")}
    for name in CLIPS:
        clip = lay_out(name, Path(real_data), results / "clips" / name)
        judge = (sys.executable, "-m", "referee", "judge", clip, "--out", clip.parent / "game")
        wine.run(*judge, cwd=wine.ROOT, env=settings)
        (clip.parent / "game").rename(results / name)  # It is there only when it is whole.


if __name__ == "__main__":
    sys.exit(main())
