"""A game is a fold of `step`, which keeps the clock, hands on observations and obeys the table."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from engine import events
from engine.events import Covered, Event, Flip, Ruling, Underway, Word
from engine.slapping.thresholds import EVEN_CONFIDENCE
from engine.tacocat.call_trust import keeping
from engine.tacocat.commands import basic, redo, seating, verdicts
from engine.tacocat.following import play, seeds
from engine.tacocat.setup import Setup, opening_position
from engine.tacocat.state import BetweenPiles, Perceived, State

_COMMANDS: Mapping[type, Callable[[State, Any], State]] = {
    events.GivePile: basic.give_pile,
    events.SetCards: basic.set_cards,
    events.SetPlayers: seating.set_players,
    events.Audition: basic.audition,
    events.Confirm: basic.confirm,
    events.Pause: basic.pause,
    events.Resume: basic.resume,
    events.Undo: redo.undo_for_now,
    events.Redo: redo.redo,
    events.Verdict: verdicts.obey,
    events.End: basic.end,
    events.Senses: basic.set_senses,
    Underway: seeds.join,
}
_TRACKED_FIELDS = ("setup", "senses", "position", "last", "race", "between_piles", "history")


def start(setup: Setup) -> State:
    """Returns the game at 0 s, with its cards dealt or as its `start` says."""
    position = opening_position(setup)
    between = None if position.pile else BetweenPiles(0.0, position)
    state = State(setup, position, between_piles=between)
    return replace(state, in_play=state.counted)


def step(state: State, event: Event) -> tuple[State, tuple[Ruling, ...]]:
    """Returns the state after `event`, and the rulings that became decidable up to and with it."""
    state = _run_clock(state, max(event.t, state.t))
    if not isinstance(event, events.Tick | events.Speech):
        state = keeping.review(state, _take_in(state, event))
    return (replace(state, new_rulings=()), state.new_rulings) if state.new_rulings else (state, ())


def slaps_wait_for_cards(state: State) -> bool:
    """Could a flip that has yet to be reported change what the next slaps mean?"""
    return not state.is_racing


def slaps_wait_for_words(state: State) -> bool:
    """Could a word that has yet to be recognised change what the next slaps mean?"""
    if not state.hears or state.winner is not None:
        return False
    last = state.last
    return not state.is_racing or last is None or not (last.word or last.is_momentum)


def _run_clock(state: State, t: float) -> State:
    if state.paused:
        return replace(state, t=t, paused_seconds=t - state.clock)
    clock = max(t - state.paused_seconds, state.clock)
    # A deadline at `t` itself stays open, since another event may bear the same time.
    while (due_at := state.next_deadline) < clock:
        due = replace(state, clock=max(due_at, state.clock))
        state = keeping.review(due, play.catch_up(due, due_at))
    return replace(state, t=t, clock=clock)


def _take_in(state: State, event: Event) -> State:
    if (isinstance(event, Flip) and event.counted) or _is_before_the_start(state, event):
        return state
    if isinstance(event, events.Din):
        return _after_din(state, event.t - state.paused_seconds)
    if isinstance(event, events.Stall):
        until = event.until - state.paused_seconds
        return state if state.paused else replace(state, stalled_until=until)
    if isinstance(event, Covered):
        event = Flip(event.t, event.player, None)
    player = getattr(event, "player", None)
    if player is not None and player not in state.setup.players:
        if not isinstance(event, Flip):
            return state
        event = replace(event, player=None)
    state = _perceive(state, event) if isinstance(event, Perceived) else _obey(state, event)
    return play.catch_up(state, math.nextafter(state.clock, -math.inf))


def _obey(state: State, command: Event) -> State:
    """The tracker goes on with its readings, unless the command has changed what they rest on."""
    if isinstance(command, events.GivePile):
        state = play.follow(state)
    elif not isinstance(command, Underway | events.Audition | events.Resume):
        state = play.settle(state, is_over=isinstance(command, events.End))
    after = _COMMANDS[type(command)](state, command)
    is_same = all(getattr(after, name) == getattr(state, name) for name in _TRACKED_FIELDS)
    return after if is_same else replace(after, tracker=None)


def _is_before_the_start(state: State, event: Event) -> bool:
    """The senses need a run-up, and what they find in it is in the start's counts already."""
    start = state.setup.start
    if start is None:
        return False
    is_early = isinstance(event, Perceived | Covered) and event.t < start.after
    return is_early or (isinstance(event, Underway) and state.sees)


def _perceive(state: State, perceived: Perceived) -> State:
    if state.winner is not None or not (state.hears if isinstance(perceived, Word) else state.sees):
        return state
    if state.paused:
        if isinstance(perceived, Flip):  # They may be playing on, or only sorting the cards.
            return replace(state, position=state.position.doubting_place(), tracker=None)
        return state
    if state.paused_seconds:
        perceived = replace(perceived, t=perceived.t - state.paused_seconds)
    if isinstance(perceived, Word):
        state = replace(state, sounded_at=max(state.sounded_at, perceived.t))
        edition = state.setup.edition
        if edition.names_a_special(perceived.word):
            if not state.sees:  # By ear it cannot be told from a shout, which may drown a word.
                return _after_din(state, perceived.t)
        elif edition.place_of(perceived.word) is None:
            return state
        if perceived.confidence < EVEN_CONFIDENCE:  # It may as well have been a noise.
            state = _after_din(state, perceived.t)
    if isinstance(perceived, Flip) and perceived.card is not None:
        perceived = replace(perceived, card=state.setup.edition.label_of(perceived.card))
    return play.observe(state, perceived)


def _after_din(state: State, t: float) -> State:
    if state.paused:
        return state
    return replace(state, din_at=max(state.din_at, t), sounded_at=max(state.sounded_at, t))
