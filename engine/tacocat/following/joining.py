"""When the input begins in mid-game, the first turns show where the game stands."""

from dataclasses import replace

from engine.events import Slap, Underway
from engine.slapping.position import Hand, Position
from engine.tacocat import fouls, piles, races
from engine.tacocat.following.between_piles import everyone_slapped, with_stray_slap
from engine.tacocat.state import BetweenPiles, PlayerTurn, Race, State


def join(state: State, _: Underway) -> State:
    """Every count is a guess from now on."""
    if not state.sees:
        return _after_a_break(state)
    between = state.between_piles
    if state.is_joining or between is None or between.before.pile or state.history:
        return state  # The place is known.
    return _waiting_at(state, state.position.doubting_all(), is_joining=True)


def _after_a_break(state: State) -> State:
    """Any number of turns and races may have gone by while there was no picture."""
    if state.winner is not None:
        return state
    position = state.position.doubting_all().doubting_place()
    return replace(piles.halt_at(state, position), is_joining=True)


def on_slap(state: State, slap: Slap) -> State:
    """Follows a race on the card that lay there. A missing hand may have landed earlier."""
    position = _with_a_card(state.position)
    state = with_stray_slap(replace(state, position=position), slap)
    assert state.between_piles is not None
    if not everyone_slapped(state, slaps := state.between_piles.slaps):
        return state.with_between_piles(before=position)
    race = Race(slaps[0].t, certain=False, blind_spot=True, slaps=slaps[:-1])
    return races.on_slap(replace(state, between_piles=None, race=race), slap)


def is_open(state: State) -> bool:
    """Is the pile that was found still in play, with nobody yet known to be on turn?"""
    is_gathered = state.between_piles is not None and state.between_piles.gather is not None
    return state.is_joining and state.sees and not is_gathered


def take_place(state: State, turn: PlayerTurn) -> State:
    """Whoever flips is on turn, and whatever they say is due."""
    assert turn.flip is not None
    position, player, word = state.position, turn.flip.player, turn.word
    seat = position.seat if player is None else state.seat_of(player)
    said = state.said(word)
    if not state.pile and not position.place_uncertain and (player, said) == (state.on_turn, 0):
        return _as_dealt(state)
    if position.place_uncertain and said == 0 and position.due != 0:  # The pile was taken unseen.
        position = position.taken_by(seat)
    is_sure = player is not None and word is not None and not fouls.is_weak(word.confidence)
    due = position.due if said is None else said
    opens_a_pile = state.position.place_uncertain and said == 0
    position = replace(position, seat=seat, due=due, place_uncertain=not is_sure)
    position = position if opens_a_pile else _with_a_card(position)
    is_joining = not (is_sure if state.hears else player is not None)
    return replace(state, position=position, between_piles=None, last=None, is_joining=is_joining)


def _with_a_card(position: Position) -> Position:
    """The pile that was found counts as one card, from the player before."""
    return position if position.pile else position.after_flip(position.seat_after(-1))


def _as_dealt(state: State) -> State:
    """The first player opens with the first word: the cards that lay there were not in play."""
    hands = tuple(Hand(hand.cards) for hand in state.position.hands)
    position = replace(state.position, hands=hands, pile_doubtful=False)
    return _waiting_at(state, position, is_joining=False)


def _waiting_at(state: State, position: Position, is_joining: bool) -> State:
    between = BetweenPiles(state.clock, position)
    return replace(state, position=position, between_piles=between, is_joining=is_joining)
