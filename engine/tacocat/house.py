"""The settings that fill what the box leaves open."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.errors import SetupError, hint

CALL, SUGGEST, OFF = "call", "suggest", "off"

# People pause, chat and fidget, so the fouls that look like those are only suggested.
DEFAULT_CALLS: Mapping[str, str] = {
    "peek": SUGGEST,
    "wrong_word": CALL,
    "no_word": SUGGEST,
    "missed_turn": SUGGEST,
    "flinch": SUGGEST,
    "false_slap": CALL,
    "out_of_turn": CALL,
}
FOULS = tuple(DEFAULT_CALLS)


@dataclass(frozen=True)
class HouseRules:
    """`calls` may name only some fouls: the others keep their defaults."""

    slap_seconds: float = 3.0
    no_word_seconds: float = 2.0
    missed_turn_seconds: float = 5.0
    strict_gestures: bool = False
    calls: Mapping[str, str] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        for name in ("slap_seconds", "no_word_seconds", "missed_turn_seconds"):
            seconds = getattr(self, name)
            is_number = isinstance(seconds, int | float) and not isinstance(seconds, bool)
            if not is_number or not 0 < seconds < math.inf:
                raise SetupError(f"{name} is {seconds!r}. Give a number of seconds above 0.")
        if not isinstance(self.strict_gestures, bool):
            raise SetupError(f"strict_gestures is {self.strict_gestures!r}. Write true or false.")
        for foul, call in self.calls.items():
            if foul not in FOULS:
                raise SetupError(f'There is no foul named "{foul}". {hint(foul, FOULS)}')
            if call not in (CALL, SUGGEST, OFF):
                raise SetupError(f'{foul} is set to {call!r}. Write "call", "suggest" or "off".')
        object.__setattr__(self, "calls", {**DEFAULT_CALLS, **self.calls})
