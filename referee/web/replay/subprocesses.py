"""Runs one of the referee's own commands for the page, in a process of its own."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import referee
from referee.web.requests import Refusal

_NICENESS = 19
_FAILURE = "referee: "


def run_command(arguments: Sequence[str | Path | int], gives_way: bool) -> str:
    """Returns what it printed. One that `gives_way` gets what a game leaves. Raises Refusal."""
    root = Path(referee.__file__).resolve().parent.parent
    with subprocess.Popen(
        [sys.executable, "-m", "referee", *map(str, arguments)],
        stdin=subprocess.DEVNULL,  # Nobody at the terminal would expect a question.
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        cwd=root,  # This very referee then runs, and paths must be absolute.
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0) if gives_way else 0,
    ) as command:
        if sys.platform != "win32" and gives_way:
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, command.pid, _NICENESS)
        printed, notes = command.communicate()
    if command.returncode:
        raise Refusal("not_made", notes.strip().rpartition("\n")[2].removeprefix(_FAILURE))
    return printed
