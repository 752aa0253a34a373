"""These functions put the table's word on a call of a slap game as a verdict, and test it."""

from collections.abc import Sequence

from engine.errors import require_known
from engine.events import Suggestion, TakesPile, Unsure, Verdict, Wins
from engine.ledger import SUGGESTION, VERDICT_SECONDS, Call


def saying(call: Call, name: str | None, wins: bool) -> Verdict:
    require_known("player", name, call.setup.players, " in this call")
    loser, winner = (None, name) if wins else (name, None)
    return Verdict(0.0, call.moment, call.about, loser, winner)


def upholding(call: Call) -> Verdict | None:
    if not isinstance(call.ruling, TakesPile | Suggestion | Wins):
        return None
    return saying(call, call.ruling.player, wins=isinstance(call.ruling, Wins))


def upholds(verdict: Verdict, call: Call) -> bool:
    same = upholding(call)
    return same is not None and (verdict.loser, verdict.winner) == (same.loser, same.winner)


def retried(verdict: Verdict, calls: Sequence[Call]) -> tuple[Sequence[Call], bool]:
    """Checks fresh calls against a verdict. A doubt agrees if it names the right player."""
    if verdict.loser is None and verdict.winner is None:
        calls = [call for call in calls if call.moment <= verdict.at + VERDICT_SECONDS]
        return calls, all(verdict.about not in (None, call.about) for call in calls)
    ending = next((n for n, call in enumerate(calls) if call.kind != SUGGESTION), len(calls))
    calls = calls[: ending + 1]  # What comes later is about the next pile.
    return calls, any(_allows(call, verdict) for call in calls)


def _allows(call: Call, verdict: Verdict) -> bool:
    match call.ruling:
        case Unsure(players=players):
            return (verdict.loser or verdict.winner) in players
        case Suggestion(player=player):
            return player == verdict.loser and verdict.about in (None, call.about)
        case Wins(player=player):
            return player == verdict.winner
    return bool(call.ruling.player == verdict.loser)
