"""A chant word with no flip is an empty-handed turn, a missed flip, a slow word or a foul."""

from dataclasses import replace

from engine.events import Word
from engine.tacocat import fouls
from engine.tacocat.following.turns import begin, play_flipless, wrong_word
from engine.tacocat.state import Foul, PlayerTurn, State


def on_lone_word(state: State, turn: PlayerTurn, word: Word) -> State:
    position, said = state.position, state.said(word)
    assert said is not None
    if is_late_word(state, word):
        return _on_late_word(state, word)
    if position.all_played:
        return state
    if said == position.due:
        return play_flipless(state, turn)
    ahead = (said - position.due) % position.words
    if not position.holders_within(ahead + 1) and state.had_time_for(ahead, turn.t):
        return play_flipless(replace(state, position=position.after_flipless_turns(ahead)), turn)
    holds_cards = position.hands[position.seat].cards > 0
    # A chant word with no flip from someone who has cards is more often talk than a turn.
    weak = _is_doubtful(state, word) or (holds_cards and not state.is_perfect_input)
    if holds_cards:
        foul = Foul(word.t, position.seat, "wrong_word", word.t, like_a_restart=not said)
        return fouls.charge(state, foul, weak)
    state = begin(state, turn, position.after_flipless_turns().doubting_place())
    return fouls.charge(state, wrong_word(state, word, position.seat, word.t), weak)


def _is_doubtful(state: State, word: Word) -> bool:
    return fouls.is_weak(word.confidence) or state.position.place_uncertain


def is_late_word(state: State, word: Word) -> bool:
    """Is this the word of the latest flip, which was taken to have none or a more distant one?"""
    last = state.last
    if last is None:
        return False
    said, delay = state.said(word), state.since_last_turn(word.t)
    if last.turn.word is not None:
        return said == last.due and delay < last.turn.t - last.turn.word.t
    in_time = delay <= state.setup.house.no_word_seconds
    return said == last.due or (in_time and said != state.position.due)


def _on_late_word(state: State, word: Word) -> State:
    last = state.last
    assert last is not None
    state = replace(state, last=replace(last, turn=replace(last.turn, word=word)))
    if state.said(word) == last.due:
        return state
    weak = _is_doubtful(state, word) or not state.is_perfect_input
    return fouls.charge(state, wrong_word(state, word, last.seat, word.t), weak)
