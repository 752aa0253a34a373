"""`referee demo` judges the game that comes with the referee."""

import sys
from argparse import Namespace
from pathlib import Path

from referee import console
from referee.cli.commands.judge import judge_input
from referee.web.desktop import has_desktop

_PACKAGE = Path(__file__).resolve().parents[2]


def run(arguments: Namespace) -> None:
    in_wheel, in_checkout = _PACKAGE / "demo_game", _PACKAGE.parent / "recordings" / "demo"
    folder = in_wheel if in_wheel.is_dir() else in_checkout
    if not arguments.json:
        console.say(f"Judging a simulated game from its picture and sound. Watch it in\n{folder}\n")
    judge_input([folder], None, None, arguments.json)
    if not arguments.json:
        _offer_the_page(folder)


def _can_ask() -> bool:
    return has_desktop() and sys.stdin.isatty() and sys.stdout.isatty()


def _offer_the_page(folder: Path) -> None:
    console.say("\nTo referee your own table, run: referee play tacocat")
    if not _can_ask():
        return
    try:
        answer = input("First watch this game on the page, as if it were live? [Y/n] ")
    except EOFError:
        return
    if not answer.strip().lower().startswith("n"):
        from referee.cli.commands.play import show  # The server takes a moment to load.

        show(folder)
