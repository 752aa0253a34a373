"""House rules settle what the printed rules leave open."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.house_rules import CALL, SUGGEST, check_seconds, check_switch, with_defaults

# A foul is called if it has been shown to be false less than once in 1,000 flips of messy play.
DEFAULT_CALLS: Mapping[str, str] = {
    "peek": SUGGEST,
    "wrong_word": CALL,
    "no_word": CALL,
    "missed_turn": SUGGEST,
    "flinch": SUGGEST,
    "false_slap": CALL,
    "out_of_turn": CALL,
}
FOULS = tuple(DEFAULT_CALLS)


@dataclass(frozen=True)
class HouseRules:
    """`calls` may name only some fouls: the others keep their defaults.

    A gesture takes at least `gesture_seconds`. Without `gestures`, each is taken on trust.
    """

    slap_seconds: float = 3.0
    no_word_seconds: float = 2.0
    missed_turn_seconds: float = 5.0
    strict_gestures: bool = False
    calls: Mapping[str, str] = field(default_factory=dict, hash=False)
    gesture_seconds: float = 0.5
    gestures: bool = True

    def __post_init__(self) -> None:
        for name in ("slap_seconds", "no_word_seconds", "missed_turn_seconds", "gesture_seconds"):
            check_seconds(name, getattr(self, name))
        for name in ("strict_gestures", "gestures"):
            check_switch(name, getattr(self, name))
        object.__setattr__(self, "calls", with_defaults(self.calls, DEFAULT_CALLS, "foul"))
