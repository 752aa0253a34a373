"""Runs the steps of an installation, and shows how far they have come."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

_LOOK_EVERY_S, _LOG_EVERY_S = 1.0, 10.0


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def step(
    purpose: str,
    command: Sequence[str],
    folder: Path | None = None,
    env: Mapping[str, str] | None = None,
    progress: Callable[[], str] | None = None,
) -> None:
    """Runs the command, and ends the program if it fails."""
    say(f"{purpose}...")
    # Otherwise Python would fail on a path that Windows' code page cannot spell.
    env = {**os.environ, "PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8", **(env or {})}
    try:
        with subprocess.Popen(command, cwd=folder, env=env, stdout=sys.stderr) as process:
            if progress:
                _show(progress, process)
    except OSError as error:
        say(f"{command[0]}: {error.strerror}")
    else:
        if process.returncode == 0:
            return
    sys.exit(f"This step failed: {' '.join(command)}\nMend what it reports, and run this again.")


def _show(progress: Callable[[], str], process: subprocess.Popen[bytes]) -> None:
    """A terminal has one line that is written over, and a log gets a new one now and then."""
    is_terminal, began = sys.stderr.isatty(), time.monotonic()
    while process.returncode is None:
        try:
            process.wait(_LOOK_EVERY_S if is_terminal else _LOG_EVERY_S)
        except subprocess.TimeoutExpired:
            line = f"  {time.monotonic() - began:.0f} s: {progress()}".ljust(70 * is_terminal)
            print(line, end="\r" if is_terminal else "\n", file=sys.stderr, flush=True)
    if is_terminal:
        print(" " * 70, end="\r", file=sys.stderr, flush=True)
