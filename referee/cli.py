"""The command line: its arguments, and how a command's failure reaches the user."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from models import ModelError
from referee.errors import BadInput, Unfit

_DONE, _CANNOT_RUN, _BAD_INPUT, _INTERRUPTED = 0, 1, 2, 130
_INPUT_HELP = "a video, a sound file, a recording folder, or a .jsonl log"
_TABLE_HELP = "the table file (default: table.toml in the recording, or beside INPUT)"
_SHELF_CHANGES = {
    "--pin": "keep this game whatever the quota",
    "--unpin": "let the quota delete this game",
    "--delete": "delete this game",
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="referee",
        description="Referees Taco Cat Goat Cheese Pizza from picture and sound, offline.",
        epilog="New here? Try: referee demo, and then: referee play tacocat",
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add(name: str, purpose: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.add_argument("--json", action="store_true", help="print JSON Lines, for scripts")
        return command

    add("demo", "judge the game that comes with the referee")
    play = add("play", "referee a live table, with a page in your browser")
    play.add_argument("game", choices=("tacocat", "taboo"), metavar="GAME", help="tacocat")
    play.add_argument("--table", metavar="FILE", type=Path, help="start at once, with this table")
    doctor = add("doctor", "check camera, microphone, loudspeaker and models")
    for command in (play, doctor):
        camera = "a webcam's number, a phone's address or a video; repeat it for more cameras"
        command.add_argument(
            "--camera", metavar="N|URL|FILE", action="append", default=[], help=camera
        )
        command.add_argument("--mic", metavar="NAME|FILE", help="a part of its name will do")
    out = "record in this folder, or go on with the game that broke off there"
    play.add_argument("--out", metavar="DIR", type=Path, help=out)
    play.add_argument("--port", metavar="N", type=int, help="the page's port; 0 for any free one")
    play.add_argument("--no-browser", action="store_true", help="only print the page's address")
    lan = "let phones in by a QR code; ADDRESS is this computer's, if it has several"
    play.add_argument("--lan", metavar="ADDRESS", nargs="?", const="", help=lan)
    recordings = add("recordings", "list, pin and delete the recorded games")
    for flag, purpose in _SHELF_CHANGES.items():
        recordings.add_argument(flag, metavar="NAME", action="append", default=[], help=purpose)
    judge = add("judge", "call every pile of a recorded game")
    observe = add("observe", "show what the referee sees and hears, with no rules")
    for command in (judge, observe):
        command.add_argument("input", metavar="INPUT", type=Path, help=_INPUT_HELP)
        command.add_argument("--table", metavar="FILE", type=Path, help=_TABLE_HELP)
    judge.add_argument("--out", metavar="DIR", type=Path, help="save a recording in this folder")
    cards = add("cards", "name the top card in each picture")
    cards.add_argument("pictures", metavar="PICTURE", nargs="+", help="a JPEG or PNG file")
    taught = "pictures that teach cards, each as DIR/<card>/<any name>.jpg"
    cards.add_argument("--taught", metavar="DIR", type=Path, help=taught)
    models = add("models", "list the models, and fetch those that are missing")
    models.add_argument("--list", action="store_true", help="fetch nothing")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments = parser.parse_args(argv)
    if arguments.command is None:
        parser.print_help()
        return _DONE
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # an old console lacks some letters
    try:
        importlib.import_module(f"referee.commands.{arguments.command}").run(arguments)
    except BadInput as error:
        return _fail(error, _BAD_INPUT)
    except (ModelError, Unfit) as error:
        return _fail(error, _CANNOT_RUN)
    except ImportError as error:
        if "cannot open shared object file" not in str(error):
            raise
        mend = "On Debian or Ubuntu, run: sudo apt install libgl1 libglib2.0-0"
        return _fail(f"a system library is missing ({error}). {mend}", _CANNOT_RUN)
    except KeyboardInterrupt:
        return _fail("stopped.", _INTERRUPTED)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return _DONE


def _fail(problem: object, status: int) -> int:
    print(f"referee: {problem}", file=sys.stderr)
    return status
