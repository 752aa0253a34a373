"""With no picture, the chant alone is followed: each word is a turn, and races go unseen."""

from dataclasses import replace

from engine.events import Word
from engine.tacocat import fouls, piles, thresholds
from engine.tacocat.following import turns
from engine.tacocat.state import PlayerTurn, State


def on_word(state: State, word: Word) -> State:
    if state.between_piles is not None:
        return _between_piles(state, word)
    position, said = state.position, state.said(word)
    assert said is not None
    ahead = (said - position.due) % position.words
    if state.last is not None and said == state.last.due and _may_have_been_no_turn(state, word):
        return _play(replace(state, position=state.last.before, last=None), word)
    if ahead and _follows_lost_words(state, word, ahead):
        for _ in range(ahead):
            state = _unseen_flip(state)
        return _play(state, word)
    if said == 0 and ahead and (position.place_uncertain or _may_be_a_new_pile(state, word)):
        # Whoever lost the unseen race restarts; the next player is as good a guess as any.
        restarted = position.taken_by(position.seat).doubting_all()
        return _play(replace(state, position=restarted, last=None, suggested=None), word)
    if not ahead or position.place_uncertain:
        return _play(replace(state, position=replace(position, due=said)), word)
    # After a long pause there may have been a race, and this is only a shout over its pile.
    is_in_doubt = _follows_a_guess(state) or state.had_time_to_gather(word.t)
    state = _play(state, word)
    foul = turns.wrong_word(state, word, position.seat, word.t)
    state = replace(state, position=state.position.doubting_place())
    return fouls.charge(state, foul, is_in_doubt or fouls.is_weak(word.confidence))


def _may_have_been_no_turn(state: State, repeat: Word) -> bool:
    """Was the latest word a noise or an echo, now that it comes again?"""
    earlier = state.last_word
    is_too_soon = state.since_last_turn(repeat.t) < thresholds.SPARE_TURNS * state.pace
    return is_too_soon or (earlier is not None and fouls.is_weak(earlier.confidence))


def _follows_a_guess(state: State) -> bool:
    """With no flip to bear it out, a doubtful word may have been no turn at all."""
    return state.last_word is not None and state.last_word.confidence < thresholds.GUESS_CONFIDENCE


def _follows_lost_words(state: State, word: Word, count: int) -> bool:
    """After a din, even hurried turns may have gone by. Without one, a single slow one at most."""
    may_restart = state.said(word) == 0 and _may_be_a_new_pile(state, word)
    if state.position.place_uncertain or may_restart:
        return False
    if state.may_have_missed_a_word():
        return state.since_last_turn(word.t) >= count * thresholds.HURRIED_TURNS * state.pace
    return count == 1 and state.had_time_for(1, word.t)


def _may_be_a_new_pile(state: State, word: Word) -> bool:
    """Nobody takes a pile without breaking the rhythm."""
    is_a_long_gap = state.since_last_turn(word.t) >= thresholds.GATHERING_SECONDS
    return is_a_long_gap or state.had_time_for(1, word.t)


def _between_piles(state: State, word: Word) -> State:
    """One word may be a stray; "taco", or two words in order, is the chant under way."""
    between, said = state.between_piles, state.said(word)
    assert between is not None and said is not None
    if said == 0:
        fresh = state.position.taken_by(state.position.seat)
        return _play(replace(state, position=fresh, between_piles=None), word)
    previous = state.said(between.words[-1]) if between.words else None
    if previous != said - 1:
        return state.with_between_piles(words=(word,))
    if between.before.pile and previous == between.before.due:
        state = piles.cancel(state, "table")
    else:
        for _ in range(state.position.due, previous):
            state = _unseen_flip(state)
    state = replace(state, position=replace(state.position, due=previous), between_piles=None)
    return _play(_play(state, between.words[-1]), word)


def _unseen_flip(state: State) -> State:
    position = state.position
    if position.hands[position.seat].cards:
        position = position.after_flip(position.seat)
    return replace(state, position=position.advanced())


def _play(state: State, word: Word) -> State:
    return turns.begin(state, PlayerTurn(word.t, word=word), _unseen_flip(state).position)
