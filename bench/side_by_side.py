"""Does this checkout make the same rulings as another one, and is it as fast?"""

import json
import os
import subprocess
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

THIS_CHECKOUT = Path(__file__).resolve().parents[1]
# The public names are written out, since the two checkouts may define them in different places.
COMPARED_TYPES = frozenset(
    {"takes_pile", "unsure", "suggestion", "wins", "cancelled", "redeal", "moved", "state"}
    | {"distrust", "trust"}
    | {"turn", "dealt", "buzz", "point", "time_up"}
)
# These say which call a ruling is and why it was made. Older versions do not write them.
IGNORED_KEYS = frozenset({"call", "at", "evidence"})

Rulings = list[dict[str, Any]]


@dataclass(frozen=True)
class TimedRun:
    rulings: Rulings
    wall_s: float
    processor_s: float


def add_arguments(parser: ArgumentParser) -> None:
    add, fixtures = parser.add_argument, sorted(THIS_CHECKOUT.glob("recordings/*/"))
    add("fixtures", nargs="*", type=Path, default=fixtures, help="default: all of recordings/")
    add("--other", type=_checkout, required=True, metavar="CHECKOUT", help="the other's folder")
    add("--rounds", type=_rounds, default=5, help="timed runs of each fixture (default: 5)")


def compare_checkouts(other: Path, fixtures: Sequence[Path], rounds: int) -> bool:
    """Print the times for each fixture, and return whether all the rulings were the same."""
    all_same = True
    with TemporaryDirectory() as bytecode:
        for fixture in fixtures:
            runs: tuple[list[TimedRun], list[TimedRun]] = ([], [])
            sides = list(zip((THIS_CHECKOUT, other), runs, strict=True))
            # The checkouts take turns, so that a busy moment hurts each alike.
            for _ in range(1 + rounds):
                for checkout, own_runs in sides:
                    own_runs.append(judge(checkout, fixture, Path(bytecode)))
                sides.reverse()
            all_same &= _report(fixture.name, *runs)
    return all_same


def judge(checkout: Path, fixture: Path, bytecode: Path) -> TimedRun:
    """Run the command of `checkout`, which compiles into `bytecode` and so is left untouched."""
    command = [sys.executable, "-m", "referee", "judge", str(fixture.resolve()), "--json"]
    paths = {"PYTHONPATH": str(checkout), "PYTHONPYCACHEPREFIX": str(bytecode)}
    environment = os.environ | paths | {"PYTHONDONTWRITEBYTECODE": ""}
    began, used = time.perf_counter(), _children_processor_s()
    finished = subprocess.run(
        command, cwd=checkout, env=environment, capture_output=True, encoding="utf-8", check=False
    )
    wall_s, processor_s = time.perf_counter() - began, _children_processor_s() - used
    if finished.returncode:
        raise SystemExit(f"{checkout} could not judge {fixture}:\n{finished.stderr}")
    return TimedRun(comparable(map(json.loads, finished.stdout.splitlines())), wall_s, processor_s)


def comparable(log: Iterable[dict[str, Any]]) -> Rulings:
    """Returns the rulings and the final state, without IGNORED_KEYS."""
    lines = (line for line in log if line["type"] in COMPARED_TYPES)
    return [{key: line[key] for key in line if key not in IGNORED_KEYS} for line in lines]


def _report(name: str, ours: Sequence[TimedRun], theirs: Sequence[TimedRun]) -> bool:
    """Print one fixture's figures, and return whether every run made the same rulings."""
    expected = theirs[0].rulings
    differences = [
        f"  {side} checkout, run {number}: {found}\n  other checkout, run 1: {wanted}"
        for side, runs in (("this", ours), ("other", theirs))
        for number, run in enumerate(runs, start=1)
        for found, wanted in zip_longest(run.rulings, expected)
        if found != wanted
    ]
    verdict = f"DIFFERENT\n{differences[0]}" if differences else f"the same {len(expected)} lines"
    print(f"{name}: {verdict}")
    for label, figure in (("wall", "wall_s"), ("processor", "processor_s")):
        # The first run fetches the models and compiles the code, so its time does not count.
        this, other = (median(getattr(run, figure) for run in runs[1:]) for runs in (ours, theirs))
        print(f"  {label:<10} this {this:6.2f} s   other {other:6.2f} s", flush=True)
    return not differences


def _children_processor_s() -> float:
    """Returns the processor time of all finished commands. Windows always says 0."""
    times = os.times()
    return times.children_user + times.children_system


def _checkout(text: str) -> Path:
    # Otherwise Python would quietly run the installed referee in its place.
    if not Path(text, "referee", "__main__.py").is_file():
        raise ArgumentTypeError(f"{text} is not a checkout: it has no referee/__main__.py")
    return Path(text).resolve()


def _rounds(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"give a whole number, 1 or more, not {text}")
    return int(text)
