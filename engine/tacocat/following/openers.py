"""If the camera could not tell who opened a pile, the first flip with a name shows it."""

from dataclasses import replace

from engine.events import Cancelled, TakesPile
from engine.slapping.position import Position
from engine.tacocat import piles
from engine.tacocat.state import BetweenPiles, PlayerTurn, State


def rivals(state: State, between: BetweenPiles, turn: PlayerTurn) -> tuple[int, ...] | None:
    """Returns who else may have taken the last pile and opened this one. None means it was seen."""
    assert turn.flip is not None
    gatherer = between.gather.player if between.gather else None
    if turn.flip.player or state.pile or gatherer == state.on_turn:
        return None
    if not between.before.pile:  # A film may begin between any two piles.
        is_known = state.is_perfect_input or state.history or state.heard_right or state.setup.start
        return None if is_known else tuple(range(len(state.setup.players)))
    if between.taker is not None:
        return ()
    return tuple(map(state.seat_of, between.unsure or state.setup.players))


def correct(state: State, turn: PlayerTurn, seat: int) -> State:
    """Give the last pile to the rival whose opening would put `seat` on turn now, if one would."""
    if not state.rival_openers:
        return state
    if not state.history:
        return _in_the_first_pile(state, turn, seat)
    guess, before = state.history[-1].ruling, state.history[-1].before
    supposed = state.seat_of(guess.player)
    for rival in (supposed, *state.rival_openers):
        position = _played_to(before.taken_by(rival), state.pile)
        if position.seat == seat and state.said(turn.word) in (position.due, None):
            if rival == supposed:
                break
            state = state.with_ruling(Cancelled(state.now, guess.type, guess.player, "table"))
            ruling = TakesPile(state.now, state.setup.players[rival], before.pile, "table")
            *history, guessed = state.history
            state = replace(state, history=tuple(history), incident=guessed.incident)
            return piles.record(replace(state, position=position), ruling, before)
    return state


def _in_the_first_pile(state: State, turn: PlayerTurn, seat: int) -> State:
    """With no word to go by, a flip may as well have been missed."""
    position, said = state.position, state.said(turn.word)
    if said not in (position.due, None):
        return state
    return replace(
        state, position=replace(position.doubting_all(), seat=seat, place_uncertain=said is None)
    )


def _played_to(position: Position, pile: int) -> Position:
    """Returns the position just before the flip that follows `pile` cards."""
    for _ in range(pile):
        position = position.after_flipless_turns(position.turns_until_holder())
        position = position.after_flip(position.seat).advanced()
    return position.after_flipless_turns(position.turns_until_holder())
