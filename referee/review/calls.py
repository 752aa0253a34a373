"""The numbered calls of a recording's log, each with its evidence and what became of it."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from engine.codec import TABOO, TACOCAT, Dialect
from engine.ledger import Call
from engine.slapping.ledger import tacocat_calls
from engine.taboo.game import check_event
from engine.taboo.ledger import taboo_calls
from referee.errors import BadInput, Warn
from referee.games.taboo import table as taboo_table
from referee.games.taboo.source import is_taboo
from referee.games.tacocat import table as tacocat_table
from referee.recording.folder import LOG_FILE, TABLE_FILE
from referee.recording.log import Check, read_as_written, tacocat_check


@dataclass(frozen=True)
class Calls:
    """A recording's calls, in the order that they were made. A log that grows renumbers none."""

    folder: Path
    table: tacocat_table.TacoCatTable | taboo_table.TabooTable
    all: tuple[Call, ...]

    @property
    def races(self) -> list[Call]:
        return [call for call in self.all if call.slap is not None]

    def race(self, slap: int) -> Call:
        """As `--slap` counts them. Raises BadInput."""
        races = self.races
        if not races:
            raise BadInput(self.folder, "no slap race is in this recording. Give another one.")
        if not 1 <= slap <= len(races):
            mend = "Give --slap 1." if len(races) == 1 else f"Give --slap 1 to {len(races)}."
            raise BadInput(self.folder, f"there is no slap race {slap}. {mend}")
        return races[slap - 1]


def read_calls(folder: Path, warn: Warn) -> Calls:
    """Of either game, and also while it is being recorded. Raises BadInput."""
    log, table = folder / LOG_FILE, table_of(folder, warn)
    if isinstance(table, taboo_table.TabooTable):
        lines = _as_written(log, TABOO, partial(check_event, table.setup), warn)
        return Calls(folder, table, taboo_calls(lines))
    lines = _as_written(log, TACOCAT, tacocat_check(table.setup), warn)
    return Calls(folder, table, tacocat_calls(lines, table))


def table_of(folder: Path, warn: Warn) -> tacocat_table.TacoCatTable | taboo_table.TabooTable:
    if is_taboo(folder, None):
        return taboo_table.read_table(folder / TABLE_FILE, warn)
    return tacocat_table.read_table(folder / TABLE_FILE)


def _as_written(log: Path, dialect: Dialect, check: Check, warn: Warn) -> list[tuple[int, Any]]:
    is_begun = log.is_file() and log.stat().st_size
    return read_as_written(log, dialect, check, warn) if is_begun else []
