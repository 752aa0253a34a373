"""The command line: its arguments, and how a command's failure reaches the user."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from models import ModelError
from referee.errors import BadInput

_DONE, _CANNOT_RUN, _BAD_INPUT, _INTERRUPTED = 0, 1, 2, 130
_INPUT_HELP = "a video, a sound file, a recording folder, or a .jsonl log"
_TABLE_HELP = "the table file (default: table.toml in the recording, or beside INPUT)"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="referee",
        description="Referees Taco Cat Goat Cheese Pizza from picture and sound, offline.",
        epilog="New here? Try: referee demo",
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add(name: str, purpose: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.add_argument("--json", action="store_true", help="print JSON Lines, for scripts")
        return command

    add("demo", "judge the game that comes with the referee")
    judge = add("judge", "call every pile of a recorded game")
    observe = add("observe", "show what the referee sees and hears, with no rules")
    for command in (judge, observe):
        command.add_argument("input", metavar="INPUT", type=Path, help=_INPUT_HELP)
        command.add_argument("--table", metavar="FILE", type=Path, help=_TABLE_HELP)
    judge.add_argument("--out", metavar="DIR", type=Path, help="save a recording in this folder")
    cards = add("cards", "name the top card in each picture")
    cards.add_argument("pictures", metavar="PICTURE", nargs="+", help="a JPEG or PNG file")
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
    except ModelError as error:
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
