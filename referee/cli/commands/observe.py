"""`referee observe`: what the detectors see and hear, with no rules."""

from argparse import Namespace

from referee import console
from referee.cli.printing import tell, tell_taboo
from referee.games.taboo import pipeline as taboo_pipeline
from referee.games.taboo.source import is_taboo
from referee.games.taboo.source import open_source as open_taboo
from referee.pipeline.judging import observe
from referee.pipeline.progress import with_progress
from referee.pipeline.reading import perceive
from referee.pipeline.source import open_source


def run(arguments: Namespace) -> None:
    if is_taboo(arguments.input, arguments.table):
        game = open_taboo(arguments.input, arguments.table, console.warn, arguments.slow_motion)
        if (
            not tell_taboo(taboo_pipeline.observe(game, console.warn), arguments.json)
            and not game.is_slowed
        ):
            console.note("No word, noise, mime or card was found.")
        return
    source = open_source(arguments.input, arguments.table, console.warn, arguments.slow_motion)
    reports = with_progress(perceive(source, console.warn, sees_all=True), source.duration)
    if not tell(observe(reports), arguments.json) and not source.is_slowed:
        console.note("No flip, slap, gesture or chant word was found.")
