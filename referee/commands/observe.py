"""`referee observe`: what the detectors see and hear, with no rules."""

from argparse import Namespace

from referee import console
from referee.commands.judge import tell
from referee.perception import perceive
from referee.pipeline import observe
from referee.progress import with_progress
from referee.source import open_source


def run(arguments: Namespace) -> None:
    source = open_source(arguments.input, arguments.table, console.warn)
    reports = with_progress(perceive(source, console.warn, sees_all=True), source.duration)
    if not tell(observe(reports), arguments.json):
        console.note("No flip, slap, gesture or chant word was found.")
