"""Prints results on standard output, and all else on standard error."""

import errno
import json
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

from tqdm import tqdm

from engine.names import printable
from models.runtime.native_output import standard_error
from referee.errors import ComputerFault

_READER_GONE = (errno.EPIPE, errno.EINVAL)  # Windows gives the second.


def say(text: str) -> None:
    """Raises BrokenPipeError if nobody reads any more, and ComputerFault for any other failure."""
    try:
        _write(text, sys.stdout)
    except OSError as error:
        if error.errno in _READER_GONE:
            raise BrokenPipeError from None
        problem = f"the output cannot be written ({error.strerror})."
        raise ComputerFault(f"{problem} Make room, or send it elsewhere.") from None


def say_json(line: Mapping[str, Any]) -> None:
    say(json.dumps(line))


def say_result(in_json: bool, line: Mapping[str, Any], words: str) -> None:
    say(json.dumps(line) if in_json else words)


def note(text: str) -> None:
    with standard_error, suppress(OSError):  # No game is stopped for a note.
        _write(text, sys.stderr)


def warn(text: str) -> None:
    note(f"Warning: {text}")


def _write(text: str, stream: TextIO) -> None:
    try:
        # This keeps clear of the progress bar.
        tqdm.write(printable(text, but="\n\t"), file=stream)
        stream.flush()
    except OSError:
        # Python would otherwise fail again as it exits.
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
        raise
