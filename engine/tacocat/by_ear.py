"""Following a game by its chant alone: each word is a turn, and races go unseen."""

from dataclasses import replace

from engine.events import Word
from engine.tacocat import fouls, piles, turns
from engine.tacocat.state import State, Turn


def on_word(state: State, word: Word) -> State:
    if state.lull is not None:
        return _between_piles(state, word)
    position, said = state.position, state.said(word)
    assert said is not None
    ahead = (said - position.due) % position.words
    if said == 0 and ahead:
        # Whoever lost the unseen race restarts; the next player is as good a guess as any.
        restarted = position.taken_by(position.seat).doubting_all()
        return _play(replace(state, position=restarted, last=None, suggested=None), word)
    if not ahead or position.adrift:
        return _play(replace(state, position=replace(position, due=said)), word)
    if ahead == 1 and state.had_time_for(1, word.t):
        return _play(_unseen_flip(state), word)
    state = _play(state, word)
    foul = turns.wrong_word(state, word, position.seat, word.t)
    state = replace(state, position=replace(state.position, adrift=True))
    return fouls.charge(state, foul, fouls.is_weak(word.confidence))


def _between_piles(state: State, word: Word) -> State:
    """One word may be a stray; "taco", or two words in order, is the chant under way."""
    lull, said = state.lull, state.said(word)
    assert lull is not None and said is not None
    if said == 0:
        fresh = state.position.taken_by(state.position.seat)
        return _play(replace(state, position=fresh, lull=None), word)
    previous = state.said(lull.words[-1]) if lull.words else None
    if previous != said - 1:
        return replace(state, lull=replace(lull, words=(word,)))
    if lull.before.pile and previous == lull.before.due:
        state = piles.cancel(state, "table")
    else:
        for _ in range(state.position.due, previous):
            state = _unseen_flip(state)
    state = replace(state, position=replace(state.position, due=previous), lull=None)
    return _play(_play(state, lull.words[-1]), word)


def _unseen_flip(state: State) -> State:
    position = state.position
    if position.hands[position.seat].cards:
        position = position.after_flip(position.seat)
    return replace(state, position=position.advanced())


def _play(state: State, word: Word) -> State:
    return turns.begin(state, Turn(word.t, word=word), _unseen_flip(state).position)
