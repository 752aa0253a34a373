"""Defines the errors that a user can mend, and the type of a function that shows a warning."""

import re
from collections.abc import Callable
from pathlib import Path

Warn = Callable[[str], None]

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class BadInput(Exception):
    """The user can mend this. The message names the file, the cause and the mend.

    The page has words of its own for each `code`, with blanks that the `values` fill. A `reason`
    among those tells apart the causes of one code.
    """

    code = "bad_input"

    def __init__(self, path: Path | str, problem: str, code: str = "", **values: object) -> None:
        # It may quote the input, whose line breaks and escape codes must not reach a terminal.
        shown = _UNPRINTABLE.sub(lambda letter: ascii(letter[0])[1:-1], f"{path}: {problem}")
        super().__init__(shown)
        self.code, self.values = code or self.code, values


class ComputerFault(Exception):
    """The computer or its devices are not fit to run the referee as they are."""
