"""Each move, and each clock that runs out, goes to the rules for that moment of the game."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from engine.events import Flinch, Gather, Gesture, Peek, Slap, Watching
from engine.tacocat import fouls, piles, races
from engine.tacocat.following import (
    between_piles,
    by_ear,
    flips,
    joining,
    lone_words,
    pairing,
    turns,
)
from engine.tacocat.state import BetweenPiles, PlayerTurn, State, remembered
from engine.tacocat.thresholds import MOMENTUM_SECONDS

Action = Callable[[State], State]


def catch_up(state: State, horizon: float, flush: bool = False) -> State:
    """Play out all that is decided by `horizon`. With `flush`, no move waits for a partner."""
    while state.winner is None:
        due_at, action = _next_deadline(state)
        if due_at <= horizon and (not state.queue or due_at < state.queue[0].t):
            state = action(state)
            continue
        if not state.queue:
            return replace(state, next_deadline=due_at)
        move = pairing.next_move(state, math.inf if flush else horizon)
        if isinstance(move, pairing.Wait):
            return replace(state, next_deadline=move.until)
        state = replace(state, queue=pairing.without(state.queue, move))
        state = _MOVES[type(move)](state, move)
    return replace(state, queue=(), next_deadline=math.inf)


def settle(state: State) -> State:
    """Rule on whatever was only waiting in case more evidence came."""
    state = catch_up(state, state.clock, flush=True)
    return races.settle_win(state if state.foul is None else fouls.rule(state))


def must_redeal(state: State) -> bool:
    return bool(state.last) and state.sees and state.position.all_played and not state.is_racing


def _redeal_deadline(state: State) -> float | None:
    """The last card gets as long as any other to draw a slap, and a verdict to be taken back."""
    if state.last is None or not must_redeal(state):
        return None
    verdict_at = state.recent_verdicts.after.clock if state.recent_verdicts else -math.inf
    return max(state.last.turn.t, verdict_at) + state.setup.house.slap_seconds


_DEADLINES: tuple[tuple[Callable[[State], float | None], Action], ...] = (
    (races.deadline, races.on_deadline),
    (fouls.no_word_deadline, fouls.on_no_word),
    (fouls.missed_turn_deadline, fouls.on_missed_turn),
    (_redeal_deadline, piles.redeal),
)


def _next_deadline(state: State) -> tuple[float, Action]:
    if state.foul is not None:
        return state.foul.ruled_at, fouls.rule
    earliest: tuple[float, Action] = (math.inf, lambda state: state)
    for deadline, action in _DEADLINES:
        due_at = deadline(state)
        if due_at is not None and due_at < earliest[0]:
            earliest = (due_at, action)
    return earliest


def _on_turn(state: State, turn: PlayerTurn) -> State:
    if state.foul is not None:
        if turn.flip is None:
            return state
        position = turns.after_momentum(state, state.position, turn)
        return fouls.rule(replace(state, position=position))
    if not state.sees:
        return state if turn.word is None else by_ear.on_word(state, turn.word)
    if state.race is not None and (state.race.certain or state.race.slaps):
        return _on_turn_in_race(state, turn)
    if joining.is_open(state):
        if turn.flip is None:
            return state
        state = joining.take_place(state, turn)
    if turn.flip is not None and must_redeal(state) and _looks_dealt_again(state, turn):
        state = piles.redeal(state)
    if state.between_piles is not None:
        return between_piles.on_turn(state, turn)
    if turn.flip is not None:
        return flips.on_flip(state, turn, turn.flip)
    if turn.word is not None:
        return lone_words.on_lone_word(state, turn, turn.word)
    return turns.play_unnoticed(state, turn)


def _looks_dealt_again(state: State, turn: PlayerTurn) -> bool:
    """Were the cards dealt again, or does a doubtful hand still hold one?"""
    counts_are_sure = all(hand.surely_empty for hand in state.position.hands)
    return counts_are_sure or state.said(turn.word) == 0


def _on_turn_in_race(state: State, turn: PlayerTurn) -> State:
    race = state.race
    assert race is not None
    if turn.flip is None:
        if turn.word is None:
            return state
        if lone_words.is_late_word(state, turn.word) and not race.slaps:
            return lone_words.on_lone_word(state, turn, turn.word)
        words = remembered(*race.words, turn.word)
        return replace(state, race=replace(race, words=words))
    latest_hand = max((slap.t for slap in race.slaps), default=race.t)
    if race.is_on and turn.t - latest_hand < MOMENTUM_SECONDS:
        return replace(state, position=turns.after_momentum(state, state.position, turn))
    state = races.break_off(state, turn.t)
    return state if state.winner is not None else between_piles.on_turn(state, turn)


def _on_slap(state: State, slap: Slap) -> State:
    if state.between_piles is not None:
        return (joining.on_slap if joining.is_open(state) else between_piles.on_slap)(state, slap)
    if state.race is not None:
        return races.on_slap(state, slap)
    if state.pile == 1 and state.since_last_turn(slap.t) < 0:
        return state  # It is a stray from before the pile's first card.
    unheard_turn = not state.hears and pairing.may_follow_missed_flip(state, slap)
    return fouls.on_false_slap(state, slap, weak=unheard_turn)


def _on_gather(state: State, gather: Gather) -> State:
    if state.foul is not None:
        state = fouls.rule(state)
    elif state.race is not None and (state.race.certain or state.race.slaps):
        state = races.break_off(state, gather.t)
    elif must_redeal(state):
        return piles.redeal(state)
    elif state.between_piles is None:
        position, last = state.position, state.last
        if last is not None and (last.flip_missed or position.place_uncertain):
            position = replace(position.doubting_unseen().doubting(last.seat), pile_doubtful=True)
        state = piles.halt(replace(state, position=position), BetweenPiles(gather.t, position))
    return state if state.winner is not None else between_piles.on_gather(state, gather)


_MOVES: Mapping[type, Callable[[State, Any], State]] = {
    PlayerTurn: _on_turn,
    Slap: _on_slap,
    Gesture: races.on_gesture,
    Watching: races.on_watching,
    Flinch: fouls.on_flinch,
    Peek: fouls.on_peek,
    Gather: _on_gather,
}
