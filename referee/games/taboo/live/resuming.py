"""Brings a game of Taboo that broke off back from its recording."""

import math
from dataclasses import dataclass, field
from pathlib import Path

from engine.codec import TABOO, TIME_DECIMALS
from engine.events import End, Pause
from engine.taboo.events import Ruling
from referee.errors import BadInput, Warn
from referee.games.taboo.live.board import Board
from referee.games.taboo.pipeline import replay
from referee.games.taboo.source import read_log
from referee.games.taboo.table import TabooTable, read_table
from referee.games.taboo.umpire import Line, Umpire
from referee.recording.folder import LOG_FILE, TABLE_FILE, open_recorded_media
from referee.recording.log import read_lines
from referee.storage.entry import describe
from referee.storage.locks import require_not_in_use

_BREAK_S = 0.1  # longer than a block of sound, and than the rounding of a recording's length


@dataclass(frozen=True)
class Outset:
    """Where a game starts: at its umpire's time. The `unlogged` lines are not yet in its log."""

    table: TabooTable
    umpire: Umpire
    board: Board = field(default_factory=Board)
    unlogged: list[Line] = field(default_factory=list)

    @staticmethod
    def afresh(table: TabooTable) -> "Outset":
        return Outset(table, Umpire(table))


def resumed(folder: Path, warn: Warn) -> Outset:
    """A turn that was under way is paused, with the time that was left when the recording ends."""
    media = open_recorded_media(folder, warn)
    table, path = read_table(folder / TABLE_FILE, warn), folder / LOG_FILE
    require_not_in_use(folder)
    has_log = path.is_file() and path.stat().st_size > 0
    log = read_log(path, table.setup, warn) if has_log else []
    if any(isinstance(taken.event, End) for taken in log):
        raise BadInput(folder, "this game has ended. To record another, give --out a new folder.")
    umpire, board = Umpire(table), Board()
    past: list[Line] = []
    for taken in log:
        past += (lines := list(replay(umpire, [taken])))
        board.add(lines, umpire.state)
    stored_to = max((file.last_part.stored_to() for file in media), default=-math.inf)
    t = round(max(umpire.state.t, describe(folder).seconds, stored_to) + _BREAK_S, TIME_DECIMALS)
    rulings: list[Line] = [line for line in past + umpire.run_to(t) if isinstance(line, Ruling)]
    unlogged = rulings[read_lines(path, TABOO, lambda _: None)[1] if has_log else 0 :]
    if umpire.state.turn and not umpire.state.paused:
        unlogged += umpire.take(Pause(t))
    return Outset(table, umpire, board, unlogged)
