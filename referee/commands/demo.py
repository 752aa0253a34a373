"""`referee demo`: judges the game that comes with the referee."""

from argparse import Namespace
from pathlib import Path

from referee import console
from referee.commands.judge import judge_input

_PACKAGE = Path(__file__).resolve().parent.parent


def run(arguments: Namespace) -> None:
    in_wheel, in_checkout = _PACKAGE / "demo_game", _PACKAGE.parent / "recordings" / "demo"
    folder = in_wheel if in_wheel.is_dir() else in_checkout
    if not arguments.json:
        console.say(f"Judging a simulated game from its picture and sound. Watch it in\n{folder}\n")
    judge_input(folder, None, None, arguments.json)
