"""These functions check the house rules that every game has: calls, times and switches."""

import math
from collections.abc import Mapping

from engine.errors import SetupError, hint

CALL, SUGGEST, OFF = "call", "suggest", "off"


def with_defaults(
    calls: Mapping[str, str], defaults: Mapping[str, str], what: str
) -> dict[str, str]:
    """Checks the calls and fills in the rest. `what` is the game's word for an offence."""
    for offence, call in calls.items():
        if offence not in defaults:
            raise SetupError(f'There is no {what} named "{offence}". {hint(offence, defaults)}')
        if call not in (CALL, SUGGEST, OFF):
            raise SetupError(f'{offence} is set to {call!r}. Write "call", "suggest" or "off".')
    return {**defaults, **calls}


def check_seconds(name: str, seconds: object, may_be_zero: bool = False) -> None:
    if isinstance(seconds, bool) or not (
        isinstance(seconds, int | float) and 0 <= seconds < math.inf and (seconds or may_be_zero)
    ):
        least = ", 0 or more" if may_be_zero else " above 0"
        raise SetupError(f"{name} is {seconds!r}. Give a number of seconds{least}.")


def check_switch(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise SetupError(f"{name} is {value!r}. Write true or false.")
