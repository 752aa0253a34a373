"""These functions put the table's word on a call of Taboo as a verdict, and test it."""

from collections.abc import Sequence
from dataclasses import replace

from engine.errors import require_known
from engine.ledger import Call
from engine.taboo.events import BUZZED, GUESSED, PASSED, Dealt, Point, Shown, TabooVerdict

_SAME_WORD_S = 1.0  # Two hearings may place one word's start so far apart.


def saying(call: Call, name: str | None, wins: bool) -> TabooVerdict:
    """Returns the verdict that team `name` gets the point. No call of Taboo `wins` by itself."""
    require_known("team", name, call.setup.teams, " in this call")
    verdict = replace(upholding(call), stands=name is not None)
    if name is None:
        return verdict
    if isinstance(call.ruling, Point):
        is_speakers = (name == call.ruling.team) == (call.about == GUESSED)
    else:
        is_speakers = call.ruling.player in call.setup.teams[name]
    if is_speakers == (call.about == GUESSED):
        return verdict
    return replace(verdict, about=GUESSED if is_speakers else BUZZED)


def upholding(call: Call) -> TabooVerdict:
    targets = (each.target for each in call.evidence if isinstance(each, Dealt | Shown))
    return TabooVerdict(0.0, call.moment, str(call.about), True, next(targets, None))


def upholds(verdict: TabooVerdict, call: Call) -> bool:
    return verdict.stands and verdict.about == call.about


def retried(verdict: TabooVerdict, calls: Sequence[Call]) -> tuple[Sequence[Call], bool]:
    calls = [c for c in calls if c.about != PASSED and c.moment <= verdict.at + _SAME_WORD_S]
    is_made = any((call.about == GUESSED) == (verdict.about == GUESSED) for call in calls)
    return calls, is_made == verdict.stands
