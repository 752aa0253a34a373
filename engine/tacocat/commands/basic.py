"""What the table tells the referee. The table has the last word."""

from dataclasses import replace

from engine.events import (
    Audition,
    Confirm,
    End,
    GivePile,
    Pause,
    Resume,
    Senses,
    SetCards,
    TakesPile,
)
from engine.slapping.position import Position
from engine.tacocat import piles
from engine.tacocat.chant_trust import WordsHeardRight
from engine.tacocat.following import play
from engine.tacocat.state import Overruled, State


def give_pile(state: State, command: GivePile) -> State:
    state = play.catch_up(state, state.clock, flush=True)
    seat, between = state.seat_of(command.player), state.between_piles
    if state.winner is not None:
        return state
    if state.returned_cards:
        return _give_returned_cards(state, seat)
    if between is None:
        return piles.award(state, seat, "table")
    if not between.before.pile and between.taker is None:
        return replace(state, position=replace(state.position, seat=seat))
    if between.taker == seat:
        return state
    overruled = (
        None if between.taker is None else Overruled(state.history[-1], between, state.position)
    )
    state = piles.hand_over(state, seat)
    standing = replace(state.history[-1], overruled=overruled)
    return replace(state, history=(*state.history[:-1], standing))


def _give_returned_cards(state: State, seat: int) -> State:
    """An undo put an earlier pile back; it goes to `seat`, and the newer one stays in play."""
    before, cards = state.position, min(state.returned_cards, state.pile)
    position = before.with_hand(seat, cards=before.hands[seat].cards + cards)
    ruling = TakesPile(state.now, state.setup.players[seat], cards, "table")
    state = piles.record(state, ruling, before)
    return replace(
        state, position=replace(position, pile=before.pile - cards), returned_cards=0, last=None
    )


def set_cards(state: State, command: SetCards) -> State:
    state = play.catch_up(state, state.clock, flush=True)
    seat, between = state.seat_of(command.player), state.between_piles
    gained = max(command.cards, 0) - state.position.hands[seat].cards

    def corrected(position: Position) -> Position:
        cards = max(position.hands[seat].cards + gained, 0)
        return position.with_hand(
            seat, cards=cards, doubtful=False, unseen=0, flipless=0, written_off=0
        )

    # The correction must outlive a ruling that is cancelled or undone.
    state = replace(
        state,
        rival_openers=None,
        position=corrected(state.position),
        between_piles=None
        if between is None
        else replace(between, before=corrected(between.before)),
        last=None
        if state.last is None
        else replace(state.last, before=corrected(state.last.before)),
        history=tuple(
            replace(standing, before=corrected(standing.before), overruled=None)
            for standing in state.history
        ),
    )
    claims_alone = between is not None and (between.unsure, between.claimant) == (
        (command.player,),
        seat,
    )
    if claims_alone and command.cards == 0 and state.winner is None:
        return piles.declare_winner(state, seat)
    return state


def confirm(state: State, _: Confirm) -> State:
    state = play.catch_up(state, state.clock, flush=True)
    suggested = state.suggested
    if suggested is not None:
        if suggested.reason == "out_of_turn":
            state = replace(state, position=state.position.doubting_unseen())
        state = replace(state, incident=suggested.incident)
        return piles.award(state, suggested.seat, suggested.reason)
    if state.between_piles is not None and state.between_piles.claimant is not None:
        return piles.declare_winner(state, state.between_piles.claimant)
    return state


def audition(state: State, command: Audition) -> State:
    return replace(
        state, heard_right=WordsHeardRight.starting_with(command.proven, state.position.words)
    )


def pause(state: State, _: Pause) -> State:
    return replace(play.settle(state), paused=True)


def resume(state: State, _: Resume) -> State:
    return replace(state, paused=False)


def end(state: State, _: End) -> State:
    state = play.settle(state)
    return piles.redeal(state) if play.must_redeal(state) else state


def set_senses(state: State, senses: Senses) -> State:
    state = play.settle(state)
    sees_again, hears_again = senses.picture and not state.sees, senses.sound and not state.hears
    if state.last is not None and (sees_again or hears_again):
        # The word or turn that these clocks wait for may have come meanwhile.
        last = replace(state.last, timed_out=("no_word", "missed_turn"))
        position = replace(
            state.position, place_uncertain=state.position.place_uncertain or sees_again
        )
        state = replace(state, last=last, position=position)
    return replace(state, senses=senses, race=state.race if senses.picture else None)
