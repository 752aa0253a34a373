"""Redo puts back what undo took, the latest first, until the score or the card moves on."""

from dataclasses import replace

from engine.taboo import points
from engine.taboo.events import Buzz, Doubt, Point
from engine.taboo.state import TabooState


def undo_for_now(state: TabooState) -> TabooState:
    if not state.can_undo:
        return state
    return replace(points.undo(state), undone=(*state.undone, replace(state, undone=())))


def after_play(before: TabooState, after: TabooState) -> TabooState:
    return replace(after, undone=()) if after.undone and _play(before) != _play(after) else after


def to_undo(state: TabooState) -> Doubt | Point | None:
    """Returns the ruling that an undo would take back."""
    if state.suggested and state.suggested.is_latest:
        return state.suggested.doubt
    if not state.history:
        return None
    deal = state.deals[state.history[-1].deal]
    return Point(deal.decided_at, str(state.scorer(deal)), str(deal.outcome))


def to_redo(state: TabooState) -> Doubt | Point | None:
    """Returns the ruling that a redo would put back."""
    return to_undo(state.undone[-1]) if state.undone else None


def redo(state: TabooState) -> TabooState:
    if not state.undone:
        return state
    before, told = state.undone[-1], len(state.new_rulings)
    if isinstance(to_undo(before), Point):
        state = _with_the_point(state, before)
    if before.suggested and state.suggested is None:
        state = state.with_ruling(replace(before.suggested.doubt, t=state.t))
    marked = (
        replace(each, redone=True) if isinstance(each, Buzz | Point | Doubt) else each
        for each in state.new_rulings[told:]
    )
    state = replace(state, new_rulings=(*state.new_rulings[:told], *marked))
    return replace(state, suggested=before.suggested, undone=state.undone[:-1])


def _with_the_point(state: TabooState, before: TabooState) -> TabooState:
    number = before.history[-1].deal
    now, then = state.deals[number], before.deals[number]
    state = points.with_rescore_rulings(state, now, then, "redo")
    state = replace(state, points=before.points, history=before.history)
    if len(state.deals) == len(before.deals):
        return state.with_deal(number, replace(then, left_at=min(now.left_at, then.left_at)))
    # Its card had come back into play, and now gives way again to the next, if there is time.
    following = replace(before.deals[-1], shown_at=min(state.t, now.left_at), left_at=now.left_at)
    deals = (*state.deals[:number], then, following)
    state = replace(state, deals=deals, draw_pile=before.draw_pile, recent=(), guess=None)
    return points.with_card_dealt(state) if state.turn else state


def _play(state: TabooState) -> tuple[object, ...]:
    return state.history, state.points, state.suggested, len(state.deals)
