"""A game of Taboo is a fold of `step` over its events."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from engine.errors import EventError, require_known
from engine.events import Confirm, End, Gesture, Pause, Redo, Resume, Senses, Speech, Tick, Undo
from engine.taboo import clues, events, points, redo, turns, verdicts
from engine.taboo.cards import Lexicon
from engine.taboo.draw_pile import DrawPile
from engine.taboo.events import (
    BUZZED,
    BY_THE_TABLE,
    GUESSED,
    MAYBE_GUESSED,
    PASSED,
    Doubt,
    Event,
    Noise,
    Ruling,
    Said,
    Shown,
)
from engine.taboo.setup import Setup
from engine.taboo.state import TOO_LATE_TO_STOP_S, TabooState


def start(setup: Setup, lexicon: Lexicon) -> TabooState:
    """Returns the game at 0 s, before the first turn."""
    seed = setup.seed if setup.shuffle else None
    return TabooState(setup, lexicon, DrawPile.of(len(setup.deck), seed))


def step(state: TabooState, event: Event) -> tuple[TabooState, tuple[Ruling, ...]]:
    """Returns the state after `event`, and the rulings up to it. An observation may come late."""
    state = turns.run_clock(state, max(event.t, state.t))
    if not isinstance(event, Tick | Speech):
        before, state = state, _RULES[type(event)](state, event)
        if isinstance(event, Said | Noise | Gesture):
            state = verdicts.uphold(state, event.t)
        if not isinstance(event, Undo | Redo):
            state = redo.after_play(before, state)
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


def _pass(state: TabooState, _: events.Pass) -> TabooState:
    return points.score(state, len(state.deals) - 1, PASSED) if state.turn else state


def _guessed(state: TabooState, _: events.Guessed) -> TabooState:
    if state.suggested and state.asks_if_guessed:
        if state.suggested.doubt.reason != MAYBE_GUESSED:  # So it was no slip.
            state = points.withdraw_suggestion(state, "table")
    elif state.turn is None or _has_just_heard_a_guess(state):
        return state
    return points.score(state, len(state.deals) - 1, GUESSED)


def _has_just_heard_a_guess(state: TabooState) -> bool:
    if not state.listens or len(state.deals) < 2:
        return False
    before, now = state.deals[-2:]
    is_heard = (before.turn, before.outcome, before.by_the_table) == (now.turn, GUESSED, False)
    return is_heard and state.t - before.left_at < TOO_LATE_TO_STOP_S


def _buzz_in(state: TabooState, _: events.BuzzIn) -> TabooState:
    number, asked = state.buzzer_deal, state.suggested
    if number is None or state.deals[number].outcome in (BUZZED, PASSED):
        return state  # It is too late, or the opponents have their point already.
    if asked and asked.deal == number and asked.doubt.reason != MAYBE_GUESSED:
        return points.confirm(state)
    speaker, t = state.speaker_of(number), min(state.t, state.deals[number].left_at)
    return points.buzz(state, number, Doubt(state.t, speaker, BY_THE_TABLE, None, None, t))


_RULES: Mapping[type, Callable[[TabooState, Any], TabooState]] = {
    Said: clues.hear,
    Noise: clues.hear_noise,
    Gesture: clues.see_gesture,
    Shown: clues.see_card,
    Senses: lambda state, senses: replace(state, listens=senses.sound),
    events.StartTurn: turns.start_turn,
    events.Pass: _pass,
    events.Guessed: _guessed,
    events.BuzzIn: _buzz_in,
    events.SetScore: points.set_score,
    Confirm: lambda state, _: points.confirm(state),
    Undo: lambda state, _: redo.undo_for_now(state),
    Redo: lambda state, _: redo.redo(state),
    events.TabooVerdict: verdicts.obey,
    events.Challenge: lambda state, _: state,
    events.ChallengeSettled: lambda state, _: state,
    Pause: lambda state, _: turns.pause(state),
    Resume: lambda state, _: turns.resume(state),
    End: lambda state, _: turns.settle(state),
}
