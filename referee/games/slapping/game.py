"""A slap game gets its events, words, ledger and table camera from here, and adds its rules."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypeVar

from engine.events import Senses
from engine.ledger import Ledger
from engine.slapping import disputes
from engine.slapping.checks import SLAP_EVENTS, checker
from engine.slapping.ledger import SlapLedger
from referee.errors import Warn
from referee.game import Disputes, Game, S
from referee.games.slapping.commentary import WORDS
from referee.games.slapping.table import SlapTable
from referee.perception.perceiver import Inputs, Perceiver

T = TypeVar("T", bound=SlapTable[Any])


class SlapGame(Game[T, S]):
    """Its `standing` has each player's `cards`, and those on the `pile`."""

    codec = SLAP_EVENTS
    words, observed = WORDS, "flip or slap"
    disputes: ClassVar[Disputes] = disputes
    corrections = ("undo", "give_pile", "confirm", "set_cards", "verdict")

    def checker(self) -> Callable[[Any], None]:
        return checker(self.table.setup)

    def ledger(self) -> Ledger:
        return SlapLedger(self.table.setup)

    def perceiver(self, inputs: Inputs, state: Callable[[], S], warn: Warn) -> Perceiver:
        from referee.games.slapping import detectors  # They take a moment to load.
        from referee.games.slapping.perceiver import SlapPerceiver

        watcher = None
        if 0 in inputs.cameras:
            underway = not (inputs.is_live or inputs.sees_all) and self._may_be_underway(inputs)
            watcher = detectors.watcher(self.table, warn, inputs.sees_all, underway)
        ear = self._ear(warn) if inputs.microphones else None
        return SlapPerceiver(self.table, watcher, ear, inputs.start, inputs.commands)

    def after_a_break(self, state: S) -> Sequence[Any]:
        return [Senses(state.t, picture=False, sound=False, gestures=())]

    def _may_be_underway(self, inputs: Inputs) -> bool:
        """The camera then tells the rules if cards lie on the pile as a film begins."""
        return False

    def _ear(self, warn: Warn) -> Any:
        """Returns a `referee.games.slapping.perceiver.Ear`, if the game has words to hear."""
        return None
