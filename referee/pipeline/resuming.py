"""Brings a game back from its recording, to play on or to add a verdict."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from engine.codec import TIME_DECIMALS
from engine.events import Ruled, SetPlayers, Tick
from engine.lines import Line
from referee.errors import BadInput, Warn
from referee.game import AnyGame
from referee.perception.perceiver import SILENT_TRACK_S
from referee.pipeline.log import Log, entered, read_recorded_log
from referee.pipeline.umpire import Umpire
from referee.recording.folder import open_recorded_media
from referee.registry import Registry
from referee.storage.entry import describe
from referee.storage.game_files import TABLE_FILE
from referee.storage.locks import require_not_in_use

_BREAK_S = SILENT_TRACK_S + 0.5
_PAST_THE_END_S = 0.1  # This is longer than a block of sound, and than a length's rounding.


@dataclass(frozen=True)
class StartingPoint:
    """A live game starts at `t`, after the lines of the `past`. Its `game` has the present seats.

    The `unlogged` lines follow those, and are not yet in the log. Picture and sound are
    `recorded_to` a later time, since judging them takes a while.
    """

    game: AnyGame
    umpire: Umpire[Any]
    t: float = 0.0
    recorded_to: float = -math.inf
    past: Sequence[Line] = ()
    unlogged: Sequence[Line] = ()

    @staticmethod
    def afresh(game: AnyGame) -> "StartingPoint":
        return StartingPoint(game, Umpire(game))

    def after_a_break(self) -> "StartingPoint":
        """A real table has moved meanwhile, and judging afresh must see that too."""
        return replace(self, t=round(self.recorded_to + _BREAK_S, TIME_DECIMALS))


def resumed(games: Registry, folder: Path, warn: Warn, wanted: str | None = None) -> StartingPoint:
    """Raises BadInput, also for another game than the `wanted` one."""
    media = open_recorded_media(folder, warn)
    game = games.read(folder / TABLE_FILE, warn, wanted)
    log, logged_to = read_recorded_log(game, folder, warn), describe(folder).seconds
    require_not_in_use(folder)
    if log.end is not None:
        raise BadInput(folder, "this game has ended. To record another, give --out a new folder.")
    umpire = Umpire(game)
    lines = umpire.replay(log.events)
    recorded_to = max([umpire.state.t, logged_to, *(f.last_part.last_packet_time() for f in media)])
    if not game.waits_for_detectors:
        lines += umpire.run_to(recorded_to + _PAST_THE_END_S)
    elif (lacking := log.rulings - len(_rulings(lines))) > 0:
        lines += umpire.run_to(_time_of_rulings(umpire, lacking, logged_to + SILENT_TRACK_S))
    past = with_the_tables_ledger(umpire, log)
    missed = (replace(each, call=None, evidence=()) for each in _never_logged(lines, log))
    unlogged = entered(umpire.ledger, missed) + umpire.replay(game.after_a_break(umpire.state))
    changes = (event for event in log.events if isinstance(event, SetPlayers))
    table = game.table.after_seatings(changes)
    return StartingPoint(game.at(table), umpire, umpire.state.t, recorded_to, past, unlogged)


def with_the_tables_ledger(umpire: Umpire[Any], log: Log) -> list[Line]:
    """The calls stay as they were made, whatever today's rules make of the same events."""
    umpire.ledger = umpire.game.ledger()
    return entered(umpire.ledger, log.lines)


def _time_of_rulings(umpire: Umpire[Any], count: int, latest: float) -> float:
    """The log's last rulings may have come from a clock that ran out, and from no event."""
    steps_a_second, state = 10**TIME_DECIMALS, umpire.state

    def made_by(step: int) -> int:
        return len(umpire.game.step(state, Tick(step / steps_a_second))[1])

    steps = range(round(state.t * steps_a_second), round(max(latest, state.t) * steps_a_second))
    wanted = min(count, made_by(steps.stop))
    return float((steps.start + bisect_left(steps, wanted, key=made_by)) / steps_a_second)


def _never_logged(lines: Sequence[Line], log: Log) -> list[Ruled]:
    """A crash cuts off the last rulings. Those that older rules did not make were never missed."""
    made, logged = _rulings(lines), _rulings(log.lines)
    is_alike = all(type(new) is type(old) for new, old in zip(made, logged, strict=False))
    return made[len(logged) :] if is_alike else []


def _rulings(lines: Sequence[Line]) -> list[Ruled]:
    return [line for line in lines if isinstance(line, Ruled)]
