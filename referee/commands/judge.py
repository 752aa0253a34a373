"""`referee judge`: calls every pile of a recorded game."""

from argparse import Namespace
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path

from referee import console
from referee.commentary import comment
from referee.perception import perceive
from referee.pipeline import Line, as_json, judge
from referee.progress import with_progress
from referee.recording import Recorder, check_destination, record
from referee.source import open_source


def run(arguments: Namespace) -> None:
    judge_input(arguments.input, arguments.table, arguments.out, arguments.json)


def judge_input(path: Path, table: Path | None, out: Path | None, in_json: bool) -> None:
    source = open_source(path, table, console.warn)
    if out:
        check_destination(out, source.table)
    reports = with_progress(perceive(source, console.warn), source.duration)
    with record(out, source.table, source.tracks) if out else nullcontext() as recorder:
        if not in_json:
            setup = source.table.setup
            console.say(f"{', '.join(setup.players)}: {setup.cards_each} cards each.\n")
        tell(judge(reports, source.table.setup), in_json, recorder)
    if out:
        console.note(f"The recording is in {out}")


def tell(lines: Iterable[Line], in_json: bool, recorder: Recorder | None = None) -> int:
    """Print and record each line as it comes, and return how many there were."""
    count = 0
    for line in lines:
        count += 1
        if recorder:
            recorder.write(as_json(line))
        if in_json:
            console.say_json(as_json(line))
        elif words := comment(line):
            console.say(words)
    return count
