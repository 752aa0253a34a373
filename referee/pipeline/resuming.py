"""Brings a game that broke off back from its recording."""

import math
from dataclasses import dataclass, field, replace
from pathlib import Path

from engine.codec import TIME_DECIMALS
from engine.events import End, Resume, Ruling, Senses, SetPlayers
from referee.errors import BadInput, Warn
from referee.games.tacocat.table import TacoCatTable, read_table
from referee.perception.perceiver import SILENT_TRACK_S
from referee.perception.report import Report
from referee.pipeline.judging import Line, Umpire
from referee.pipeline.reading import replay
from referee.recording.folder import TABLE_FILE, open_recorded_media, read_recorded_log
from referee.storage.entry import describe
from referee.storage.locks import require_not_in_use

_BREAK_S = SILENT_TRACK_S + 0.5


@dataclass(frozen=True)
class StartingPoint:
    """Where a game starts: at `t`, after the lines of the `past`.

    The `unlogged` lines follow those, and are not yet in the log. Picture and sound are
    `recorded_to` a later time, since judging them takes a while.
    """

    table: TacoCatTable
    umpire: Umpire
    t: float = 0.0
    recorded_to: float = -math.inf
    past: list[Line] = field(default_factory=list)
    unlogged: list[Line] = field(default_factory=list)

    def after_a_break(self) -> "StartingPoint":
        """A real table has moved meanwhile, and judging afresh must see that too."""
        return replace(self, t=round(self.recorded_to + _BREAK_S, TIME_DECIMALS))

    @staticmethod
    def afresh(table: TacoCatTable) -> "StartingPoint":
        return StartingPoint(table, Umpire(table.setup))


def resumed(folder: Path, warn: Warn) -> StartingPoint:
    media = open_recorded_media(folder, warn)
    table = read_table(folder / TABLE_FILE)
    log, logged_to = read_recorded_log(folder, table.setup, warn), describe(folder).seconds
    require_not_in_use(folder)
    if any(isinstance(event, End) for event in log.events):
        raise BadInput(folder, "this game has ended. To record another, give --out a new folder.")
    umpire = Umpire(table.setup)
    lines = [line for report in replay(log.events) for line in umpire.take(report)]
    # The log's last rulings may have come from a clock that ran out, and from no event.
    while len(_rulings(lines)) < log.rulings and umpire.state.wake < math.inf:
        state = umpire.state
        t = round(state.wake + state.paused_seconds + 10**-TIME_DECIMALS, TIME_DECIMALS)
        if not state.t < t <= logged_to + SILENT_TRACK_S:
            break
        lines += umpire.take(Report([], t, t, None))
    t = umpire.state.t
    blind = Senses(t, picture=False, sound=False, gestures=())
    after = umpire.take(Report([blind, *[Resume(t)] * umpire.state.paused], t, t, None))
    for change in (event for event in log.events if isinstance(event, SetPlayers)):
        table = table.rearranged(change)
    recorded_to = max([t, logged_to, *(file.last_part.stored_to() for file in media)])
    missed = _rulings(lines)[log.rulings :]
    past = [line for line in lines if not any(line is each for each in missed)]
    return StartingPoint(table, umpire, t, recorded_to, past, [*missed, *after])


def _rulings(lines: list[Line]) -> list[Line]:
    return [line for line in lines if isinstance(line, Ruling)]
