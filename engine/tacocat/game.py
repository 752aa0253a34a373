"""A game is a fold of `step`, which keeps the clock, queues observations and obeys the table."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from engine import events
from engine.events import Covered, Event, Flip, Ruling, Underway, Word
from engine.ledger import in_time_order
from engine.slapping.position import Hand, Position
from engine.slapping.thresholds import EVEN_CONFIDENCE
from engine.tacocat.call_trust import keeping
from engine.tacocat.commands import basic, seating, undo, verdicts
from engine.tacocat.following import joining, play, turns
from engine.tacocat.setup import Setup
from engine.tacocat.state import BetweenPiles, Perceived, State

_COMMANDS: Mapping[type, Callable[[State, Any], State]] = {
    events.GivePile: basic.give_pile,
    events.SetCards: basic.set_cards,
    events.SetPlayers: seating.set_players,
    events.Audition: basic.audition,
    events.Confirm: basic.confirm,
    events.Pause: basic.pause,
    events.Resume: basic.resume,
    events.Undo: undo.undo,
    events.Verdict: verdicts.obey,
    events.End: basic.end,
    events.Senses: basic.set_senses,
    Underway: joining.join,
}


def start(setup: Setup) -> State:
    """Returns the game at 0 s, with its cards dealt or as its `start` says."""
    if (given := setup.start) is not None:
        counts = zip(setup.players, given.cards, strict=True)
        hands = tuple(Hand(cards, player in given.in_doubt) for player, cards in counts)
        seat, due = setup.players.index(given.turn), setup.edition.place_of(given.word) or 0
        position = Position(hands, len(setup.edition.chant), given.pile, seat, due)
    else:
        hands = (Hand(setup.cards_each),) * len(setup.players)
        position = Position(hands, words=len(setup.edition.chant))
    between = None if position.pile else BetweenPiles(0.0, position)
    return State(setup, position, between_piles=between)


def step(state: State, event: Event) -> tuple[State, tuple[Ruling, ...]]:
    """Returns the state after `event`, and the rulings that became decidable up to and with it."""
    state = _run_clock(state, max(event.t, state.t))
    if not isinstance(event, events.Tick):
        state = keeping.review(state, _take_in(state, event))
    return (replace(state, new_rulings=()), state.new_rulings) if state.new_rulings else (state, ())


def slaps_wait_for_cards(state: State) -> bool:
    """Could a flip that has yet to be reported change what the next slaps mean?"""
    flips = [each for each in state.queue if isinstance(each, Flip)]
    if not flips:
        return not state.is_racing
    race = turns.race_on(state, flips[0], state.position)
    return len(flips) > 1 or race is None or not race.certain


def slaps_wait_for_words(state: State) -> bool:
    """Could a word that has yet to be recognised change what the next slaps mean?"""
    if not state.hears or state.winner is not None:
        return False
    race, last = state.race, state.last
    if race is None or last is None or last.turn.word is None:
        return True
    return not race.is_on or any(isinstance(each, Flip) for each in state.queue)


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
    if isinstance(event, Covered):
        event = Flip(event.t, event.player, None)
    player = getattr(event, "player", None)
    if player is not None and player not in state.setup.players:
        if not isinstance(event, Flip):
            return state
        event = replace(event, player=None)
    if isinstance(event, Perceived):
        state = _perceive(state, event)
    else:
        state = _COMMANDS[type(event)](state, event)
    state = play.catch_up(state, math.nextafter(state.clock, -math.inf))
    # A foul that is complete now has nothing to wait for.
    if state.foul is not None and state.foul.ruled_at <= state.clock and not state.queue:
        return play.catch_up(state, state.foul.ruled_at)
    return state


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
            return replace(state, position=state.position.doubting_place())
        return state
    if state.paused_seconds:
        perceived = replace(perceived, t=perceived.t - state.paused_seconds)
    if isinstance(perceived, Word):
        if state.said(perceived) is None or _is_stale(state, perceived):
            return state
        if _is_probably_misheard(state, perceived):
            return _after_din(state, perceived.t)
    if isinstance(perceived, Flip) and perceived.card is not None:
        perceived = replace(perceived, card=state.setup.edition.label_of(perceived.card))
    return replace(state, queue=in_time_order((*state.queue, perceived)))


def _after_din(state: State, t: float) -> State:
    return state if state.paused else replace(state, din_at=max(state.din_at, t))


def _is_probably_misheard(state: State, word: Word) -> bool:
    """A faint guess at a word that is not about to be due is not worth even a suggestion."""
    if word.confidence >= EVEN_CONFIDENCE or state.is_perfect_input or state.said(word) == 0:
        return False
    waiting = sum(isinstance(each, Word) for each in state.queue)
    expected = {state.position.due_after(turns) for turns in range(waiting + 1)}
    if state.last is not None and state.last.turn.word is None:
        expected.add(state.last.due)
    return state.said(word) not in expected


def _is_stale(state: State, word: Word) -> bool:
    """Was this word reported only after a later turn had been judged?"""
    return state.since_last_turn(word.t) < 0 and state.said(word) != state.position.due
