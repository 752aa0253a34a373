"""Undo takes back the latest ruling that still stands."""

from dataclasses import replace

from engine.events import Cancelled, Suggestion, TakesPile, Unsure
from engine.tacocat import piles
from engine.tacocat.call_trust import keeping
from engine.tacocat.state import StandingRuling, State, Undoable


def to_undo(state: State) -> Undoable | None:
    """Returns the ruling that an undo would take back."""
    if (suggested := state.suggested) and suggested.fresh:
        return Suggestion(state.now, state.setup.players[suggested.seat], suggested.reason)
    if (between := state.between_piles) and between.unsure is not None:
        return Unsure(state.now, between.unsure, between.why_unsure)
    return state.history[-1].ruling if state.history else None


def undo(state: State) -> State:
    suggested = state.suggested
    if suggested is not None and suggested.fresh:
        player = state.setup.players[suggested.seat]
        withdrawn = Cancelled(state.now, Suggestion.type, player, "undo")
        return replace(state.with_ruling(withdrawn), suggested=None)
    if state.is_unsure:
        return replace(piles.cancel(state, "undo"), just_undone=True)
    if not state.history:
        return state
    if state.just_undone:
        state = keeping.without_the_undone_call(state)
    standing = state.history[-1]
    ruling = standing.ruling
    state = state.with_ruling(Cancelled(state.now, ruling.type, ruling.player, "undo"))
    state = replace(state, history=state.history[:-1], winner=None)
    state = replace(state, incident=standing.incident)
    played_on = state.between_piles is None and not state.just_undone
    if played_on and isinstance(ruling, TakesPile):
        return replace(_put_back_under(state, ruling), just_undone=True)
    return replace(_go_back(state, standing), just_undone=True)


def _go_back(state: State, standing: StandingRuling) -> State:
    """Restore the position, but not the race or foul, which would only be ruled again."""
    if standing.overruled is None:
        return piles.halt_at(state, standing.before)
    earlier = standing.overruled
    state = replace(state, position=earlier.position, history=(*state.history, earlier.standing))
    return piles.halt(state, earlier.between_piles)


def _put_back_under(state: State, ruling: TakesPile) -> State:
    """The cards played since are on the table for all to see, so only the taken ones move."""
    position, seat = state.position, state.seat_of(ruling.player)
    held = position.hands[seat].cards
    cards = min(ruling.cards, held)
    position = replace(position.with_hand(seat, cards=held - cards), pile=position.pile + cards)
    if cards < ruling.cards:
        position = position.doubting(seat)
    return replace(state, position=position, returned_cards=cards, last=None, suggested=None)
