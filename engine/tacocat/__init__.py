"""These are the rules of Taco Cat Goat Cheese Pizza: `start` a game, then `step` through events.

`game` keeps the clock. It hands what the table says to `commands`, and what is perceived to
`following`, which asks `tracking` what happened. Both end in `races`, `fouls` and `piles`.
"""

from engine.errors import SetupError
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
    "edition_for",
    "slaps_wait_for_cards",
    "slaps_wait_for_words",
    "start",
    "step",
]
