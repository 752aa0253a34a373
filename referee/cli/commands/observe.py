"""`referee observe` shows what the detectors see and hear, with no rules."""

from argparse import Namespace

from referee import console
from referee.cli.printing import tell
from referee.games.registry import GAMES
from referee.pipeline.judging import observe
from referee.pipeline.source import open_source


def run(arguments: Namespace) -> None:
    (path, *more), table = arguments.input, arguments.table
    source = open_source(GAMES, path, table, console.warn, arguments.slow_motion, more)
    count = tell(source.game, observe(source, console.warn), arguments.json)
    if not count and not source.is_slowed:
        console.note(f"No {source.game.observed} was found.")
