"""Calls and verdicts in words, for the command line."""

from engine.taboo import events as taboo
from referee import commentary
from referee.replay.call import Call, Verdict
from referee.taboo import commentary as taboo_commentary


def call_in_words(call: Call) -> str:
    if call.ruling is None:
        return "A race that got no call."
    is_taboo = isinstance(call.ruling, taboo.Ruling)
    line = (taboo_commentary.comment if is_taboo else commentary.comment)(call.ruling)
    return str(line).removeprefix(commentary.timed(call.ruling.t, "", is_ruling=True))


def verdict_in_words(verdict: Verdict) -> str:
    if isinstance(verdict, taboo.Verdict):
        return taboo_commentary.verdict_in_words(verdict)
    return commentary.verdict_in_words(verdict)
