"""In a check no card need match: the first hand opens a race, which the game's own rules decide."""

from dataclasses import replace

from engine import tacocat
from engine.events import End, Event, Flip, Ruling, Slap, Tick, Verdict, Word
from engine.tacocat import State
from referee.games.tacocat.check.thresholds import QUICKEST_REACTION_S


def step(state: State, event: Event) -> tuple[State, tuple[Ruling, ...]]:
    """No foul is called, and each race begins from the deal."""
    if isinstance(event, End | Verdict):
        return tacocat.step(state, event)
    state, due = tacocat.step(state, Tick(event.t))
    if not isinstance(event, Slap) or _is_of_a_ruled_race(state, event):
        return state, due
    racing = state if state.is_racing else _at_a_match(state, event.t - QUICKEST_REACTION_S)
    racing, made = tacocat.step(racing, event)
    racing, since = tacocat.step(racing, Tick(state.t))  # The slap may have been reported late.
    return racing, (*due, *made, *since)


def _is_of_a_ruled_race(state: State, slap: Slap) -> bool:
    if state.is_racing or not state.incidents:
        return False
    return slap.t < state.incidents[-1].since + state.setup.house.slap_seconds


def _at_a_match(state: State, t: float) -> State:
    setup, t = replace(state.setup, start=None), max(t, 0.0)
    state = tacocat.start(setup)
    card, word = setup.edition.cards[0], setup.edition.chant[0]
    for event in (Flip(t, setup.players[0], card), Word(t, word)):
        state = tacocat.step(state, event)[0]
    return tacocat.step(state, Tick(t + QUICKEST_REACTION_S))[0]
