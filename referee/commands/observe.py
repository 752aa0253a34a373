"""`referee observe`: what the detectors see and hear, with no rules."""

from argparse import Namespace

from referee import console
from referee.perception import perceive
from referee.pipeline import observe
from referee.progress import with_progress
from referee.source import open_source
from referee.taboo import pipeline as taboo_pipeline
from referee.taboo.source import is_taboo
from referee.taboo.source import open_source as open_taboo
from referee.telling import tell, tell_taboo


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
