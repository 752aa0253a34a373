"""A game of Taboo is a fold of `step` over its events."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from engine.errors import EventError, require_known
from engine.events import Confirm, End, Gesture, Pause, Resume, Senses, Tick, Undo
from engine.taboo import clues, events, points, turns, verdicts
from engine.taboo.cards import Lexicon
from engine.taboo.draw_pile import DrawPile
from engine.taboo.events import BUZZED, GUESSED, PASSED, Event, Noise, Ruling, Said, Shown
from engine.taboo.setup import Setup
from engine.taboo.state import TabooState

# A finger on its way to a button can land this long after the card changed.
_TOO_LATE_TO_STOP_S = 0.75


def start(setup: Setup, lexicon: Lexicon) -> TabooState:
    """Returns the game at 0 s, before the first turn."""
    seed = setup.seed if setup.shuffle else None
    return TabooState(setup, lexicon, DrawPile.of(len(setup.deck), seed))


def step(state: TabooState, event: Event) -> tuple[TabooState, tuple[Ruling, ...]]:
    """Returns the state after `event`, and the rulings up to it. An observation may come late."""
    state = turns.run_clock(state, max(event.t, state.t))
    if not isinstance(event, Tick):
        state = _RULES[type(event)](state, event)
        if isinstance(event, Said | Noise | Gesture):
            state = verdicts.uphold(state, event.t)
        state = turns.decide(state)
    return replace(state, new_rulings=()), state.new_rulings


def check_event(setup: Setup, event: Event) -> None:
    """Raises EventError if the event names someone or something that this game does not have."""
    named = (
        ("player", "player", setup.players),
        ("speaker", "player", setup.players),
        ("team", "team", tuple(setup.teams)),
        ("voice", "voice", events.VOICES),
        ("about", "kind of call", events.ABOUTS),
    )
    for field, what, known in named:
        require_known(what, getattr(event, field, None), known)
    if isinstance(event, Shown) and not setup.printed:
        raise EventError("A printed card is shown. Add printed = true to the table file.")


def _give(state: TabooState, outcome: str) -> TabooState:
    if state.turn is None or _is_echo(state, outcome):
        return state
    return points.score(state, len(state.deals) - 1, outcome)


def _is_echo(state: TabooState, outcome: str) -> bool:
    """Was this button pressed for what the referee has just heard and ruled by itself?"""
    if not state.listens or len(state.deals) < 2:
        return False
    before, now = state.deals[-2:]
    is_alike = (before.turn, before.outcome, before.by_the_table) == (now.turn, outcome, False)
    return is_alike and state.t - before.left_at < _TOO_LATE_TO_STOP_S


def _buzz_in(state: TabooState, _: events.BuzzIn) -> TabooState:
    if state.turn is None or _is_echo(state, BUZZED):
        return state
    number = len(state.deals) - 1
    if state.suggested and state.suggested.deal == number:
        return points.confirm(state)
    pressed = events.Doubt(state.t, state.turn.speaker, events.BY_THE_TABLE, None, None, state.t)
    return points.buzz(state, number, pressed)


_RULES: Mapping[type, Callable[[TabooState, Any], TabooState]] = {
    Said: clues.hear,
    Noise: clues.hear_noise,
    Gesture: clues.see_gesture,
    Shown: clues.see_card,
    Senses: lambda state, senses: replace(state, listens=senses.sound),
    events.StartTurn: turns.start_turn,
    events.Pass: lambda state, _: _give(state, PASSED),
    events.Guessed: lambda state, _: _give(state, GUESSED),
    events.BuzzIn: _buzz_in,
    events.SetScore: points.set_score,
    Confirm: lambda state, _: points.confirm(state),
    Undo: lambda state, _: points.undo(state),
    events.TabooVerdict: verdicts.obey,
    events.Challenge: lambda state, _: state,
    events.ChallengeSettled: lambda state, _: state,
    Pause: lambda state, _: turns.pause(state),
    Resume: lambda state, _: turns.resume(state),
    End: lambda state, _: turns.settle(state),
}
