"""`referee demo` judges the game that comes with the referee."""

import sys
from argparse import Namespace

from referee import console
from referee.cli.commands.judge import judge_input
from referee.recording.demo import demo_folder
from referee.web.desktop import has_desktop


def run(arguments: Namespace) -> None:
    folder = demo_folder()
    if not arguments.json:
        console.say(f"Judging a simulated game from its picture and sound. Watch it in\n{folder}\n")
    judge_input([folder], None, None, arguments.json)
    if not arguments.json:
        _offer_the_page()


def _can_ask() -> bool:
    return has_desktop() and sys.stdin.isatty() and sys.stdout.isatty()


def _offer_the_page() -> None:
    console.say("\nTo referee your own table, run: referee play tacocat")
    if not _can_ask():
        return
    try:
        answer = input("First watch this game on the page, as if it were live? [Y/n] ")
    except EOFError:
        return
    if not answer.strip().lower().startswith("n"):
        from referee.cli.front_door import front_door  # The server takes a moment to load.

        with front_door(None, None, in_json=False) as door:
            door.site.lobby.play_demo()
            door.serve(opens_browser=True)
