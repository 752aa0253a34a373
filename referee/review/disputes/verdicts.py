"""Makes the table's verdict on any earlier call, and adds it to a recording.

A verdict says what holds and not what changes, so a later one on the same call replaces it. One
that says how the call stood before any verdict takes them back. In a live game it is a command
like any other.
"""

from dataclasses import replace
from pathlib import Path
from typing import Any

from engine.errors import EventError
from engine.events import End, Tick
from engine.ledger import Call
from engine.lines import Line, Standing, as_json
from referee.errors import BadInput, Warn
from referee.pipeline.log import Log, entered, read_recorded_log
from referee.pipeline.resuming import resumed, with_the_tables_ledger
from referee.pipeline.umpire import Umpire
from referee.recording.folder import append_to_log
from referee.registry import Registry
from referee.review.calls import Calls
from referee.storage.game_files import LOG_FILE, TABLE_FILE
from referee.storage.locks import claim


def verdict_for(calls: Calls, call: Call, name: str | None, wins: bool = False) -> Any:
    """That player takes the pile or `wins`, or that team gets the point. None is for nobody.

    It raises BadInput for a name that was not at the table.
    """
    try:
        return _marked(calls, call, calls.game.disputes.saying(call, name, wins))
    except EventError as error:
        raise BadInput(calls.folder, f"t{str(error)[1:]}") from None


def upholding(calls: Calls, call: Call) -> Any:
    """The call was right, or the suggestion was a foul. Raises BadInput if it named nobody."""
    if (verdict := calls.game.disputes.upholding(call)) is None:
        problem = f"the referee named no loser in call {call.number}, so it cannot be right."
        raise BadInput(calls.folder, f"{problem} Say who takes that pile.")
    return _marked(calls, call, verdict)


def record(games: Registry, folder: Path, verdict: Any, warn: Warn) -> Standing:
    """Appends it and what follows. Raises BadInput, also while the game is being recorded."""
    umpire, log = _opened(games, folder, lambda _: None)
    lines: list[Line]
    if log.end is None:
        start = resumed(games, folder, warn)
        umpire, lines = start.umpire, [*start.unlogged, *start.umpire.obey(verdict)]
    else:
        _replay(umpire, log, folder, lambda _: None)
        with_the_tables_ledger(umpire, log)
        lines = [*_after_the_end(umpire, replace(verdict, t=log.end)), umpire.standing]
    try:
        with claim(folder):
            append_to_log(folder / LOG_FILE, map(as_json, lines))
    except OSError as error:
        problem = f"the verdict cannot be written ({error.strerror})."
        raise BadInput(folder, f"{problem} Copy the recording to a place of your own.") from None
    return umpire.standing


def standing(games: Registry, folder: Path, warn: Warn) -> Standing:
    """Returns the counts or the score by the log alone, also while that is being written."""
    return played_through(games, folder, warn).standing


def played_through(games: Registry, folder: Path, warn: Warn) -> Umpire[Any]:
    umpire, log = _opened(games, folder, warn)
    _replay(umpire, log, folder, warn)
    umpire.replay([] if log.end is None else [End(log.end)])
    return umpire


def _marked(calls: Calls, call: Call, verdict: Any) -> Any:
    played, saying = call.before_verdict, calls.game.disputes.saying
    is_as_played = played and verdict == saying(call, played.stands, played.is_win)
    return replace(verdict, takes_back=bool(is_as_played))


def _after_the_end(umpire: Umpire[Any], verdict: Any) -> list[Line]:
    """Judging takes a verdict just before the end, whose own rulings are in the log already."""
    game, end = umpire.game, End(verdict.t)
    ended, logged = game.step(umpire.state, end)
    judged, rulings = game.step(umpire.state, verdict)
    umpire.state = game.step(judged, end)[0]
    # Where the order makes no difference, the rulings after the end can also take back its win.
    overruled, later_rulings = game.step(ended, verdict)
    if game.standing(overruled) == game.standing(umpire.state):
        return entered(umpire.ledger, [verdict, *later_rulings])
    return entered(umpire.ledger, [verdict, *(each for each in rulings if each not in logged)])


def _opened(games: Registry, folder: Path, warn: Warn) -> tuple[Umpire[Any], Log]:
    game = games.read(folder / TABLE_FILE, warn)
    return Umpire(game), read_recorded_log(game, folder, warn)


def _replay(umpire: Umpire[Any], log: Log, folder: Path, warn: Warn) -> None:
    """Brings the umpire to the time of the log's `end`, which it has yet to take."""
    umpire.replay([*log.played(folder / LOG_FILE, warn), Tick(log.end or 0.0)])
