"""The board is what the page shows of a game's rulings, beside the ledger of its calls."""

from dataclasses import dataclass
from typing import Any

from engine.events import Ruled
from engine.ledger import Ledger
from engine.lines import Line


@dataclass(frozen=True)
class Reversal:
    """The table took back this ruling, or put it back. The board had then shown `number`."""

    number: int
    ruling: Ruled
    is_redo: bool


class Board:
    """It numbers the rulings that are `shown`, from 1.

    A request may name the one that it answers, and is refused if another has come since. A call's
    own number would not do, since taking a call back makes no new one.
    """

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.shown: list[Any] = []
        self.latest: int | None = None
        self._reversal: Reversal | None = None

    @property
    def reversal(self) -> Reversal | None:
        """This is the latest undo or redo, until another ruling is shown."""
        last = self._reversal
        return last if last and self.latest and last.number == len(self.shown) else None

    def note_reversal(self, ruling: Ruled, is_redo: bool) -> None:
        self._reversal = Reversal(len(self.shown), ruling, is_redo)

    def add(self, line: Line) -> None:
        if isinstance(line, Ruled):
            self.shown.append(line)
            self.latest = len(self.shown)

    def find(self, number: object) -> Any:
        """Returns the ruling with that number, or None."""
        if isinstance(number, int) and 1 <= number <= len(self.shown):
            return self.shown[number - 1]
        return None
