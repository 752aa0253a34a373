"""Checks and normalises any JSON or TOML value, before its keys are looked at."""

import re
import unicodedata
from typing import Any

from referee.limits import MOST_NESTING_LEVELS

TOO_DEEP = f"is nested too deeply (over {MOST_NESTING_LEVELS} levels)"

_WHOLE_NUMBERS = range(-(2**63), 2**63)  # TOML allows these.
_HALF_A_LETTER = re.compile(r"[\ud800-\udfff]")  # JSON can spell one, but no file can hold it.


def excess_of(document: object) -> str | None:
    """Returns why it could not be quoted or saved again, in words that follow "it"."""
    level = [document]
    for _ in range(MOST_NESTING_LEVELS + 1):
        inner: list[object] = []
        for value in level:
            if isinstance(value, dict):
                inner += (*value, *value.values())
            elif isinstance(value, list):
                inner += value
            elif isinstance(value, int) and value not in _WHOLE_NUMBERS:
                return "holds a whole number that is too large"
            elif isinstance(value, str) and _HALF_A_LETTER.search(value):
                return "holds half of a character"
        if not (level := inner):
            return None
    return TOO_DEEP


def composed(value: Any) -> Any:
    """Returns the value with each accent joined to its letter, since macOS writes them apart."""
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    if isinstance(value, dict):
        return {composed(key): composed(each) for key, each in value.items()}
    return [composed(each) for each in value] if isinstance(value, list) else value
