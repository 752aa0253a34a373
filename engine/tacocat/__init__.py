"""The rules of Taco Cat Goat Cheese Pizza: `start` a game, then `step` it through its events.

`game` keeps the clock, `pairing` makes turns of words and flips, and `play` hands each move to
the rules for the moment: `flips` and `lone_words` (which end in `turns`), `races`, `lulls`
(between piles) or `by_ear` (no picture).
"""

from engine.errors import SetupError
from engine.tacocat.checks import check_event, check_verdict
from engine.tacocat.editions import EDITIONS, Edition, edition_for
from engine.tacocat.game import slaps_wait_for_cards, slaps_wait_for_words, start, step
from engine.tacocat.house import FOULS, HouseRules
from engine.tacocat.setup import Setup, Start
from engine.tacocat.state import State

__all__ = [
    "EDITIONS",
    "FOULS",
    "Edition",
    "HouseRules",
    "Setup",
    "SetupError",
    "Start",
    "State",
    "check_event",
    "check_verdict",
    "edition_for",
    "slaps_wait_for_cards",
    "slaps_wait_for_words",
    "start",
    "step",
]
