"""Calls and verdicts in words, for the command line."""

from engine.ledger import Call, Verdict
from engine.taboo import events as taboo
from referee.games.taboo import commentary as taboo_commentary
from referee.games.tacocat import commentary


def call_in_words(call: Call) -> str:
    if call.ruling is None:
        return "A race that got no call."
    is_taboo = isinstance(call.ruling, taboo.Ruling)
    line = (taboo_commentary.comment if is_taboo else commentary.comment)(call.ruling)
    return str(line).removeprefix(commentary.timed(call.ruling.t, "", is_ruling=True))


def verdict_in_words(verdict: Verdict) -> str:
    if isinstance(verdict, taboo.TabooVerdict):
        return taboo_commentary.verdict_in_words(verdict)
    return commentary.verdict_in_words(verdict)
