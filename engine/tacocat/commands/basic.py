"""These functions obey the commands that need no module of their own."""

from dataclasses import replace

from engine import events
from engine.slapping.position import Position
from engine.tacocat import piles
from engine.tacocat.call_trust import keeping
from engine.tacocat.chant_trust import WordsHeardRight
from engine.tacocat.state import Overruled, State


def give_pile(state: State, command: events.GivePile) -> State:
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
    was_taken = between.taker is not None
    overruled = Overruled(state.history[-1], between, state.position) if was_taken else None
    state = piles.hand_over(state, seat)
    standing = replace(state.history[-1], overruled=overruled)
    return replace(state, history=(*state.history[:-1], standing))


def _give_returned_cards(state: State, seat: int) -> State:
    """An undo put an earlier pile back; it goes to `seat`, and the newer one stays in play."""
    before, cards = state.position, min(state.returned_cards, state.pile)
    position = before.with_hand(seat, cards=before.hands[seat].cards + cards)
    ruling = events.TakesPile(state.now, state.setup.players[seat], cards, "table")
    state = replace(piles.record(state, ruling, before), returned_cards=0, last=None)
    return replace(state, position=replace(position, pile=before.pile - cards))


def set_cards(state: State, command: events.SetCards) -> State:
    seat, between = state.seat_of(command.player), state.between_piles
    gained = max(command.cards, 0) - state.position.hands[seat].cards

    def corrected(position: Position) -> Position:
        cards = max(position.hands[seat].cards + gained, 0)
        return position.with_hand(
            seat, cards=cards, doubtful=False, unseen=0, flipless=0, written_off=0
        )

    # The correction must outlive a ruling that is cancelled or undone.
    if between is not None:
        state = state.with_between_piles(before=corrected(between.before))
    if state.last is not None:
        state = replace(state, last=state.last._replace(before=corrected(state.last.before)))
    history = tuple(replace(s, before=corrected(s.before), overruled=None) for s in state.history)
    state = replace(state, position=corrected(state.position), history=history, undone=())
    claims_alone = between and between.unsure == (command.player,) and between.claimant == seat
    if claims_alone and command.cards == 0 and state.winner is None:
        return piles.declare_winner(state, seat)
    return state


def confirm(state: State, _: events.Confirm) -> State:
    suggested = state.suggested
    if suggested is not None:
        if suggested.reason == "out_of_turn":
            state = replace(state, position=state.position.doubting_unseen())
        state = replace(state, incident=suggested.incident)
        return piles.award(state, suggested.seat, suggested.reason)
    if state.between_piles is not None and state.between_piles.claimant is not None:
        return piles.declare_winner(state, state.between_piles.claimant)
    if (loser := keeping.withheld_loser(state)) is not None:
        return give_pile(state, events.GivePile(state.t, loser))
    return state


def audition(state: State, command: events.Audition) -> State:
    heard = WordsHeardRight.starting_with(command.proven, state.position.words)
    return replace(state, heard_right=heard)


def pause(state: State, _: events.Pause) -> State:
    return replace(state, paused=True)


def resume(state: State, _: events.Resume) -> State:
    return replace(state, paused=False)


def end(state: State, _: events.End) -> State:
    return piles.redeal(state) if state.must_redeal else state


def set_senses(state: State, senses: events.Senses) -> State:
    sees_again, hears_again = senses.picture and not state.sees, senses.sound and not state.hears
    if state.last is not None and (sees_again or hears_again):
        # The word or turn that these clocks wait for may have come meanwhile.
        position = state.position.doubting_place() if sees_again else state.position
        state = replace(state, timed_out=("no_word", "missed_turn"), position=position)
    if sees_again:
        state = replace(state, blind_until=state.clock)
    return replace(state, senses=senses, race=state.race if senses.picture else None)
