"""Runs a command, and turns its failure into a message and an exit status."""

import importlib.util
import io
import os
import sys
from collections.abc import Sequence
from types import ModuleType

from engine.names import printable
from models import ModelError
from referee.cli.arguments import make_parser
from referee.errors import BadInput, ComputerFault

_DONE, _CANNOT_RUN, _BAD_INPUT = 0, 1, 2


def main(argv: Sequence[str] | None = None) -> int:
    parser = make_parser()
    arguments = parser.parse_args(argv)
    if arguments.command is None:
        arguments = parser.parse_args(["open"])
    _write_every_letter()
    try:
        _command(arguments.command).run(arguments)
    except BadInput as error:
        return _fail(error, _BAD_INPUT)
    except (ModelError, ComputerFault) as error:
        return _fail(error, _CANNOT_RUN)
    except ImportError as error:
        if "cannot open shared object file" not in str(error):
            raise
        mend = "On Debian or Ubuntu, run: sudo apt install libgl1 libglib2.0-0"
        return _fail(f"a system library is missing ({error}). {mend}", _CANNOT_RUN)
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        pass
    return _DONE


def _command(name: str) -> ModuleType:
    if importlib.util.find_spec(own := f"referee.cli.commands.{name}"):
        return importlib.import_module(own)
    from referee.games.registry import COMMANDS

    return importlib.import_module(COMMANDS[name])


def _write_every_letter() -> None:
    """Windows gives a file or a pipe an old code page, which has no Vietnamese."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_settled = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if is_settled else "utf-8", errors="backslashreplace")


def _fail(problem: object, status: int) -> int:
    print(printable(f"referee: {problem}", but="\n"), file=sys.stderr)
    return status
