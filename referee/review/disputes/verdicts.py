"""The table's verdict on any earlier call, of either game.

    verdict = verdict_for(calls, call, "Ben")  # he takes that pile. In Taboo, a team's point
    verdict = verdict_for(calls, call, None)   # nobody: there was no foul, race, buzz or point
    verdict = verdict_for(calls, call, "Ben", wins=True)  # he won on that race
    verdict = upholding(calls, call)           # the call was right, or the suggestion was a foul

    game.obey(verdict)                 # in a live game it is a command like any other
    record(folder, verdict, warn)      # any other recording: appends it, and returns the standing
    standing(folder, warn)             # the counts or the score, with all verdicts
    verdict_on(call)                   # the latest one that the log holds

A verdict says what holds and not what changes, so a later one on the same call replaces it. One
that says how the call stood before any verdict takes them back.
"""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from engine import events as tacocat
from engine.errors import hint
from engine.ledger import Call, Verdict, about
from engine.taboo import events as taboo
from referee.errors import BadInput
from referee.games.taboo.table import TabooTable
from referee.review.calls import Calls
from referee.review.disputes.appending import record as record
from referee.review.disputes.appending import standing as standing


def verdict_for(calls: Calls, call: Call, name: str | None, wins: bool = False) -> Verdict:
    """Its `t` is set when it is obeyed. Raises BadInput for a name that was not at the table."""
    return _marked(calls, call, _saying(calls, call, name, wins))


def _marked(calls: Calls, call: Call, verdict: Verdict) -> Verdict:
    played = call.as_played
    is_as_played = played and verdict == _saying(calls, call, played.stands, played.is_win)
    return replace(verdict, takes_back=bool(is_as_played))


def _saying(calls: Calls, call: Call, name: str | None, wins: bool) -> Verdict:
    if isinstance(calls.table, TabooTable):
        _check_name(calls.folder, "team", name, calls.table.setup.teams)
        return _for_team(calls.table, call, name)
    _check_name(calls.folder, "player", name, (call.table or calls.table).setup.players)
    loser, winner = (None, name) if wins else (name, None)
    return tacocat.Verdict(0.0, call.moment, about(call), loser, winner)


def upholding(calls: Calls, call: Call) -> Verdict:
    """Raises BadInput if the referee named nobody."""
    verdict = _upholding(call)
    if verdict is None:
        problem = f"the referee named no loser in call {call.number}, so it cannot be right."
        raise BadInput(calls.folder, f"{problem} Say who takes that pile.")
    return _marked(calls, call, verdict)


def upholds(verdict: Verdict, call: Call) -> bool:
    """Whether it says just what was first called or suggested."""
    if (same := _upholding(call)) is None:
        return False
    if isinstance(verdict, taboo.TabooVerdict):
        return verdict.stands and verdict.about == about(call)
    return replace(verdict, t=0.0, at=same.at, about=same.about, takes_back=False) == same


def verdict_on(call: Call) -> Verdict | None:
    return next((line for line in reversed(call.sequel) if isinstance(line, Verdict)), None)


def _upholding(call: Call) -> Verdict | None:
    match ruling := call.ruling:
        case taboo.Buzz() | taboo.Doubt() | taboo.Point():
            return taboo.TabooVerdict(0.0, call.moment, str(about(call)), True, _target(call))
        case tacocat.TakesPile() | tacocat.Suggestion():
            return tacocat.Verdict(0.0, call.moment, about(call), loser=ruling.player)
        case tacocat.Wins():
            return tacocat.Verdict(0.0, call.moment, about(call), winner=ruling.player)
    return None


def _for_team(table: TabooTable, call: Call, team: str | None) -> taboo.TabooVerdict:
    verdict = taboo.TabooVerdict(
        0.0, call.moment, str(about(call)), team is not None, _target(call)
    )
    if team is None:
        return verdict
    if isinstance(call.ruling, taboo.Point):
        is_speakers = (team == call.ruling.team) == (verdict.about == taboo.GUESSED)
    else:
        is_speakers = call.ruling.player in table.setup.teams[team]
    if is_speakers == (verdict.about == taboo.GUESSED):
        return verdict
    return replace(verdict, about=taboo.GUESSED if is_speakers else taboo.BUZZED)


def _target(call: Call) -> str | None:
    cards = [each for each in call.evidence if isinstance(each, taboo.Dealt | taboo.Shown)]
    return cards[-1].target if cards else None


def _check_name(folder: Path, what: str, name: str | None, known: Iterable[str]) -> None:
    if name is not None and name not in known:
        raise BadInput(folder, f'there is no {what} "{name}" in this call. {hint(name, known)}')
