"""A pile opened by an arm that the camera could not place: the first named flip shows whose."""

from dataclasses import replace

from engine.events import Cancelled, TakesPile
from engine.tacocat import piles
from engine.tacocat.position import Position
from engine.tacocat.state import Lull, Standing, State, Turn


def rivals(state: State, lull: Lull, turn: Turn) -> tuple[int, ...] | None:
    """Who else may have taken the last pile and opened this one. None if that was seen."""
    assert turn.flip is not None
    gatherer = lull.gather.player if lull.gather else None
    if turn.flip.player or state.pile or not lull.before.pile or gatherer == state.on_turn:
        return None
    if lull.taker is not None:
        return ()
    return tuple(map(state.seat_of, lull.unsure or state.setup.players))


def correct(state: State, turn: Turn, seat: int) -> State:
    """Give the last pile to the rival whose opening would put `seat` on turn now, if one would."""
    if not state.rival_openers or not state.history:
        return state
    guess, before = state.history[-1].ruling, state.history[-1].before
    supposed = state.seat_of(guess.player)
    for rival in (supposed, *state.rival_openers):
        position = _played_to(before.taken_by(rival), state.pile)
        if position.seat == seat and state.said(turn.word) in (position.due, None):
            if rival == supposed:
                break
            state = state.announcing(Cancelled(state.now, guess.type, guess.player, "table"))
            ruling = TakesPile(state.now, state.setup.players[rival], before.pile, "table")
            state = replace(state, history=state.history[:-1], position=position)
            return piles.record(state, Standing(ruling, before))
    return state


def _played_to(position: Position, pile: int) -> Position:
    """Just before the flip that follows `pile` cards."""
    for _ in range(pile):
        position = position.after_flipless_turns(position.turns_until_holder())
        position = position.after_flip(position.seat).advanced()
    return position.after_flipless_turns(position.turns_until_holder())
