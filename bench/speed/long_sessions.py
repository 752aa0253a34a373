"""This benchmark measures a long session on a laptop: dropped frames, memory and start-up."""

import shutil
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from bench.common.shares import Rows, spread
from bench.speed.browser import chromium, played_live, scratch_home, served
from bench.speed.long_recordings import repeat_film
from referee.games.registry import GAMES
from referee.media.file import open_media
from referee.storage.game_files import TABLE_FILE

SHORT_S, TIMES = 45, 10
STARTS = 5
TABOO = Path(__file__).parents[2] / "recordings" / "taboo-en"
_RUSAGE_BYTES = 1 if sys.platform == "darwin" else 1024
# A child's peak starts from its parent's, so a small parent stands in between.
_LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def frame_rows(film: Path) -> Rows:
    with scratch_home(film.parent), chromium() as page:
        with played_live(
            page, film, GAMES.read(film.with_name(TABLE_FILE), print).table
        ) as showing:
            cpu_before, game = time.process_time(), showing.game
            while not game.is_over:
                page.wait_for_timeout(200)
            cores = (time.process_time() - cpu_before) / (time.monotonic() - showing.began)
        assert game.recorder
        sent, recorded = map(_frames_in, (film, game.recorder.folder / "camera-1.mkv"))
    for name, lost in (("judged", game.skipped_frames), ("recorded", sent - recorded)):
        yield f"Frames not {name}", f"{lost} of {sent} ({lost / sent:.2%})"
    yield "From the last hand to its call", spread(showing.delays())
    yield "Cores in use, with the film's decoding", f"{cores:.2f}"
    yield "Warnings", " ".join(showing.warnings) or "none"


def _frames_in(film: Path) -> int:
    return sum(1 for _ in open_media(film).frames())


def memory_rows(film: Path) -> Rows:
    with scratch_home(film.parent) as scratch:
        table = shutil.copy(film.with_name(TABLE_FILE), scratch)
        for times in (1, TIMES):
            repeat_film(film, video := scratch / f"{times}.mkv", times, SHORT_S)
            repeat_film(TABOO / "sound-1.mkv", talk := scratch / f"talk{times}.mkv", times, SHORT_S)
            live = ("--table", table, "--camera", video, "--port", "0", "--no-browser")
            commands: dict[str, tuple[str | Path, ...]] = {
                "judge": ("judge", video),
                "play tacocat": ("play", "tacocat", *live),
                "observe, for Taboo": ("observe", talk, "--table", TABOO / TABLE_FILE),
            }
            for name, command in commands.items():
                yield f"{name}, {times * SHORT_S} s", f"{peak_mb('-m', 'referee', *command):.0f} MB"


def peak_mb(*python_arguments: str | Path) -> float:
    command = [sys.executable, "-c", _LAUNCHER, sys.executable, *python_arguments]
    return int(subprocess.check_output(command)) * _RUSAGE_BYTES / 1e6


def start_rows(film: Path) -> Rows:
    tacocat = ("play", "tacocat", "--camera", film)
    taboo = ("play", "taboo", "--mic", TABOO / "sound-1.mkv")
    commands: dict[str, tuple[str | Path, ...]] = {
        "Taco Cat, to its set-up": tacocat,
        "Taco Cat, with a table file": (*tacocat, "--table", film.with_name(TABLE_FILE)),
        "Taboo, to its set-up": taboo,
        "Taboo, with a table file": (*taboo, "--table", TABOO / TABLE_FILE),
        "A replay": ("replay", TABOO.with_name("demo")),
    }
    with scratch_home(film.parent):
        for name, command in commands.items():
            _seconds_to_the_page(command)  # the first start builds what the cache then keeps
            yield name, spread([_seconds_to_the_page(command) for _ in range(STARTS)])


def _seconds_to_the_page(command: tuple[str | Path, ...]) -> float:
    began, direct = (
        time.perf_counter(),
        urllib.request.build_opener(urllib.request.ProxyHandler({})),
    )
    with served(*command) as address, direct.open(address) as page:
        page.read()
        return time.perf_counter() - began
