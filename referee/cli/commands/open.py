"""`referee open` serves the home page."""

from argparse import Namespace

from referee.cli.front_door import front_door


def run(arguments: Namespace) -> None:
    with front_door(arguments.port, arguments.lan, arguments.json) as door:
        door.serve(not arguments.no_browser)
