"""A flip on a pile in play is in turn, after unnoticed turns, out of turn, or a new start."""

from dataclasses import replace

from engine.events import Flip
from engine.tacocat import fouls, piles
from engine.tacocat.following import openers
from engine.tacocat.following.turns import begin, flipper, play_flip, race_on, wrong_word
from engine.tacocat.state import Foul, LatestTurn, PlayerTurn, State, Suggested
from engine.tacocat.thresholds import HURRIED_TURNS, MOMENTUM_SECONDS


def on_flip(state: State, turn: PlayerTurn, flip: Flip) -> State:
    if _is_phantom(state, turn, flip):
        return state
    state = _place_flip(state, turn, flip)
    return state if flip.player is None else replace(state, rival_openers=None)


def _is_phantom(state: State, turn: PlayerTurn, flip: Flip) -> bool:
    """A hand that squares the pile or stops over it can pass for a flip, but says no word."""
    last, position = state.last, state.position
    expects_a_word = state.hears and not state.is_perfect_input and not position.place_uncertain
    if not expects_a_word or turn.word or flip.player is None:
        return False
    if last is None or last.turn.word is None or last.turn.flip is None:
        return False
    if not position.holders_within(position.turns_until(state.seat_of(flip.player))):
        return False
    shows_nothing_new = flip.card in (None, last.turn.flip.card) or fouls.is_weak(flip.confidence)
    return shows_nothing_new or state.since_last_turn(turn.t) < MOMENTUM_SECONDS


def _place_flip(state: State, turn: PlayerTurn, flip: Flip) -> State:
    last = state.last
    if last is not None and _is_late_flip(state, last, turn):
        turn = replace(turn, word=turn.word or last.turn.word)
        state = replace(state, position=last.before, last=None, race=None)
    seat = flipper(state, state.position, turn)
    if flip.player is not None and seat != state.position.seat:
        state = openers.correct(state, turn, seat)
    if _is_restart(state, turn, seat):
        state = _follow_restart(state, seat)
    elif _may_hide_restart(state, turn):
        state = replace(state, position=state.position.doubting_all())
    if not state.hears and state.last and state.had_time_for(len(state.setup.players), turn.t):
        # A whole round may have gone by unseen, and with it the due word.
        state = replace(state, position=state.position.doubting_place())
    if seat == state.position.seat:
        return play_flip(state, turn, flip)
    return _on_flip_by_another(state, turn, flip, seat)


def _is_late_flip(state: State, last: LatestTurn, turn: PlayerTurn) -> bool:
    """Does this flip belong to the latest turn, which was taken to have none?"""
    assert turn.flip is not None
    if last.turn.flip is not None or state.said(last.turn.word) != last.due:
        return False
    same_player = turn.flip.player == state.setup.players[last.seat]
    return same_player and state.said(turn.word) in (None, last.due)


def _is_restart(state: State, turn: PlayerTurn, seat: int) -> bool:
    """Did `seat` take the pile without a ruling, and start again?"""
    position, last, said = state.position, state.last, state.said(turn.word)
    if last is None or said not in (0, None):
        return False
    skipped = position.turns_until(seat)
    in_step = not position.holders_within(skipped) and said in (position.due_after(skipped), None)
    if in_step:
        return False
    suggested = state.suggested
    if suggested is not None and suggested.fresh and suggested.seat == seat:
        return True
    if said is None or (skipped and position.due_after(skipped) == 0 and not last.flip_missed):
        return False
    if seat == last.seat and last.turn.word is None:
        return True  # The table punished a word that the referee did not hear.
    if last.flip_missed or position.place_uncertain:
        return state.had_time_for(1, turn.t)
    wrong_player_and_word = skipped > 0 and position.due != 0
    is_plausible = wrong_player_and_word or not state.is_perfect_input
    return is_plausible and state.had_time_to_gather(turn.t)


def _follow_restart(state: State, seat: int) -> State:
    last, suggested = state.last, state.suggested
    assert last is not None
    foreseen = suggested is not None and suggested.seat == seat
    if last.flip_missed or state.position.place_uncertain or not foreseen:
        state = replace(state, position=state.position.doubting_unseen().doubting(seat, last.seat))
    return replace(piles.award(state, seat, "table"), between_piles=None)


def _may_hide_restart(state: State, turn: PlayerTurn) -> bool:
    """After a missed flip and a pause, a "taco" that is due may as well be a new pile."""
    missed = state.last is not None and state.last.flip_missed
    return missed and state.said(turn.word) == 0 and state.had_time_to_gather(turn.t)


def _on_flip_by_another(state: State, turn: PlayerTurn, flip: Flip, seat: int) -> State:
    """Either turns went by unnoticed, or this flip is out of turn."""
    position, said = state.position, state.said(turn.word)
    skipped = position.turns_until(seat)
    holders = position.holders_within(skipped)
    had_time = state.last is not None and state.had_time_for(skipped, turn.t)
    own_word = said == position.due_after(skipped)
    unheard = said is None and not state.is_perfect_input
    if own_word or unheard or (said is None and not holders and had_time):
        if not holders or (had_time and own_word):
            caught_up = position.after_flipless_turns(skipped)
            return play_flip(replace(state, position=caught_up), turn, flip)
        hurried = state.since_last_turn(turn.t) < HURRIED_TURNS * state.pace
        if had_time or position.place_uncertain or not (state.is_perfect_input or hurried):
            return _guess_missed_flips(state, turn, flip, seat)
    gave_up_waiting = state.suggested == Suggested(position.seat, "missed_turn")
    if position.place_uncertain or gave_up_waiting:
        moved = replace(position.doubting(position.seat), seat=seat)
        return play_flip(replace(state, position=moved), turn, flip)
    return _play_out_of_turn(state, turn, flip, seat)


def _guess_missed_flips(state: State, turn: PlayerTurn, flip: Flip, seat: int) -> State:
    """With no word to go by, a missed flip looks just like a flip out of turn."""
    skipped = state.position.turns_until(seat)
    passed_over = (state.position.seat_after(turns) for turns in range(skipped))
    guess = state.position.after_flipless_turns(skipped)
    if state.position.holders_within(skipped) > 1:
        guess = replace(guess.doubting(seat, *passed_over), pile_doubtful=True)
    state = play_flip(replace(state, position=guess.doubting_place()), turn, flip)
    if turn.word is not None:
        return state
    return fouls.charge(state, Foul(flip.t, seat, "out_of_turn", flip.t), weak=True)


def _play_out_of_turn(state: State, turn: PlayerTurn, flip: Flip, seat: int) -> State:
    position, word = state.position, turn.word
    skipped = position.turns_until(seat)
    resumptions = ((position.seat, position.due), (position.seat, position.due_after(1)))
    foul = Foul(flip.t, seat, "out_of_turn", flip.t, resumptions, state.said(word) == 0)
    weak = fouls.is_weak(flip.confidence) or state.on_turn in state.unseen
    weak = weak or state.rival_openers is not None
    if weak:  # The camera more likely mistook the arm.
        played = position.doubting(seat, position.seat).doubting_place()
    else:
        played = replace(position, seat=seat, place_uncertain=True)
    state = begin(replace(state, position=played), turn, played.after_flip(played.seat).advanced())
    state = replace(
        state, position=state.position.doubting_place(), race=race_on(state, flip, played)
    )
    spoke_first = word is not None and word.t < flip.t and not fouls.is_weak(word.confidence)
    if word and spoke_first and state.said(word) not in (position.due, position.due_after(skipped)):
        foul = wrong_word(state, word, position.seat, word.t)
    return fouls.charge(state, foul, weak)
