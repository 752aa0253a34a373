"""A verdict says what holds for an earlier call, so giving it twice changes nothing more."""

from dataclasses import replace
from functools import reduce
from typing import Any

from engine.recent_verdicts import RecentVerdicts
from engine.taboo import points
from engine.taboo.events import BUZZED, BY_THE_TABLE, MAYBE_GUESSED, SUGGESTED, Doubt, TabooVerdict
from engine.taboo.state import Deal, TabooState

_DRIFT_S = 1.0  # Judging afresh may move a word or a change of card by this much.
# A verdict changes no other field.
_VERDICT_FIELDS = ("deals", "history", "points", "suggested", "draw_pile", "guess")


def obey(state: TabooState, verdict: TabooVerdict) -> TabooState:
    recent = state.recent_verdicts or RecentVerdicts(state, state)
    state = replace(state, recent_verdicts=None)
    if _verdict_fields(state) != _verdict_fields(recent.after):
        recent = recent.restarted_at(state)
    recent, replaces_one = recent.with_verdict(verdict, lambda each: each.at == verdict.at)
    others = [each for each in state.verdicts if each.at != verdict.at]
    state = replace(state, verdicts=(*others, *[verdict] * (verdict in recent.verdicts)))
    if replaces_one:
        first = replace(state, **_verdict_fields(recent.before))
        state = points.with_net_rulings(state, reduce(_enforce, recent.verdicts, first))
    else:
        state = _enforce(state, verdict)
    return replace(state, recent_verdicts=replace(recent, after=state))


def _verdict_fields(state: TabooState) -> dict[str, Any]:
    return {name: getattr(state, name) for name in _VERDICT_FIELDS}


def uphold(state: TabooState, t: float) -> TabooState:
    """Applies the verdicts on `t` again, since a fresh judging may hear the word after them."""
    for verdict in state.verdicts:
        if _is_at(verdict, t):
            state = _enforce(state, verdict)
    return state


def _enforce(state: TabooState, verdict: TabooVerdict) -> TabooState:
    number = deal_meant(state, verdict)
    if number is None:
        return state
    deal, suggested = state.deals[number], state.suggested
    is_breach = verdict.about in (BUZZED, SUGGESTED)
    is_open = suggested and suggested.deal == number and _is_at(verdict, suggested.doubt.said_at)
    is_alike = suggested and is_breach == (suggested.doubt.reason != MAYBE_GUESSED)
    doubt = suggested.doubt if suggested and is_open and is_alike else None
    if not verdict.stands:
        if doubt:
            state = points.withdraw_suggestion(state, "table")
        return points.take_back(state, number, "table") if _rests_on(deal, verdict) else state
    if deal.outcome == (BUZZED if is_breach else verdict.about):
        return state
    if not is_breach:
        if suggested and is_open and suggested.doubt.may_be_guess and not is_alike:
            state = points.withdraw_suggestion(state, "table")
        return points.score(state, number, verdict.about)
    pressed = Doubt(state.t, state.speaker_of(number), BY_THE_TABLE, None, None, verdict.at)
    return points.buzz(state, number, doubt or pressed)


def deal_meant(state: TabooState, verdict: TabooVerdict) -> int | None:
    """Returns the number of the verdict's deal. Just as the card changes, it is the earlier one."""

    def distance(number: int) -> float:
        deal = state.deals[number]
        # A card that came back after an undo was first shown when the one before it left.
        shown_at = min(deal.shown_at, state.deals[number - 1].left_at if number else 0.0)
        return max(shown_at - verdict.at, verdict.at - deal.left_at, 0.0)

    alike = (
        number
        for number, deal in enumerate(state.deals)
        if verdict.target is None or (deal.card and deal.card.target == verdict.target)
    )
    return min((each for each in alike if distance(each) <= _DRIFT_S), key=distance, default=None)


def _rests_on(deal: Deal, verdict: TabooVerdict) -> bool:
    """Did the deal's point come of this call, and not of another on the same card?"""
    if verdict.about not in (BUZZED, SUGGESTED):
        return deal.outcome == verdict.about
    is_alike = verdict.about == BUZZED or deal.by_the_table
    return deal.buzz is not None and is_alike and _is_at(verdict, deal.buzz.said_at)


def _is_at(verdict: TabooVerdict, t: float) -> bool:
    return abs(verdict.at - t) <= _DRIFT_S
