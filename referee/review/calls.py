"""Reads the ledger of a recording: the calls that were made at its table, and how they stand."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.ledger import Call
from referee.errors import BadInput, Warn
from referee.game import AnyGame
from referee.pipeline.log import entered, read_recorded_log
from referee.registry import Registry
from referee.storage.game_files import TABLE_FILE
from referee.tables.table import Table


@dataclass(frozen=True)
class Calls:
    """They are in the order that they were made. A log that grows renumbers none."""

    folder: Path
    game: AnyGame
    all: tuple[Call, ...]

    @property
    def races(self) -> list[Call]:
        return [call for call in self.all if call.slap is not None]

    def find(self, number: int) -> Call:
        """Raises BadInput."""
        if call := next((call for call in self.all if call.number == number), None):
            return call
        mend = f" Give --call 1 to {self.all[-1].number}." if self.all else ""
        raise BadInput(self.folder, f"there is no call {number}.{mend}")

    def race(self, slap: int) -> Call:
        """Finds it as `--slap` counts them. Raises BadInput."""
        races = self.races
        if not races:
            raise BadInput(self.folder, "no slap race is in this recording. Give another one.")
        if not 1 <= slap <= len(races):
            mend = "Give --slap 1." if len(races) == 1 else f"Give --slap 1 to {len(races)}."
            raise BadInput(self.folder, f"there is no slap race {slap}. {mend}")
        return races[slap - 1]

    def table_at(self, call: Call) -> Table[Any]:
        """Returns the table with the players and seats of that moment."""
        first: Table[Any] = self.game.table
        return first.after_seatings(call.seatings)


def read_calls(games: Registry, folder: Path, warn: Warn) -> Calls:
    """It may be read while it is being recorded. Raises BadInput."""
    game = games.read(folder / TABLE_FILE, warn)
    entered(ledger := game.ledger(), read_recorded_log(game, folder, warn).lines)
    return Calls(folder, game, ledger.so_far())
