"""`referee judge` makes every call of a recorded game."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path

from referee import console
from referee.cli.printing import tell
from referee.games.registry import GAMES
from referee.pipeline.judging import judge
from referee.pipeline.source import open_source


def run(arguments: Namespace) -> None:
    out, rate = arguments.out, arguments.slow_motion
    is_judged = judge_input(arguments.input, arguments.table, out, arguments.json, rate)
    if out:
        console.note(f"The recording is in {out}" if is_judged else "No recording was saved.")


def judge_input(
    paths: Sequence[Path],
    table: Path | None,
    out: Path | None,
    in_json: bool,
    rate: float | None = None,
) -> bool:
    """Returns False for a slow motion that needs its `rate`, of which nothing is saved."""
    source = open_source(GAMES, paths[0], table, console.warn, rate, paths[1:])
    with closing(judge(source, console.warn, out)) as lines:
        first = next(lines)  # By then the recording has begun, or has failed to.
        if not in_json and (introduction := source.game.introduction()):
            console.say(f"{introduction}\n")
        tell(source.game, chain([first], lines), in_json)
    return not source.is_slowed
