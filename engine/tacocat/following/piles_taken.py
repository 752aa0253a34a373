"""The referee says who took a pile that it did not call, and withdraws calls that were ignored."""

from dataclasses import replace

from engine.events import Cancelled, Gather, TakesPile
from engine.slapping.position import Position
from engine.tacocat import piles, races
from engine.tacocat.state import BetweenPiles, State
from engine.tacocat.tracking.reading import GameReading, Taking


def follow(state: State, reading: GameReading) -> State:
    """Rules whatever turns the piles that have been announced into those of this reading."""
    tracker = state.tracker
    assert tracker is not None
    # Nobody knows how many cards a pile that was joined held, or how many piles went before it.
    if not state.is_joining:
        state = _reconciled(state, list(tracker.announced), reading)
    if state.winner is not None:
        return state
    return replace(state, between_piles=None, tracker=tracker.played_on(reading.takers))


def with_momentum(state: State, before: Position) -> State:
    """Cards that were on their way when the play stopped go with that pile."""
    between = state.between_piles
    assert between is not None
    if before == between.before:
        return state
    state = state.with_between_piles(before=before)
    if between.taker is None:
        return replace(state, position=before)
    standing = state.history[-1]
    assert isinstance(standing.ruling, TakesPile)
    standing = replace(standing, ruling=replace(standing.ruling, cards=before.pile), before=before)
    history = (*state.history[:-1], standing)
    return replace(state, position=before.taken_by(between.taker), history=history)


def on_gather(state: State, gather: Gather) -> State:
    """Whoever is clearly seen to gather the pile keeps it."""
    if state.race is not None and state.race.stops_the_play:
        state = races.break_off(state, gather.t)
    elif state.must_redeal:
        return piles.redeal(state)
    elif state.between_piles is None:
        position, last = state.position, state.last
        if last is not None and (last.flip_missed or position.place_uncertain):
            position = replace(position.doubting_unseen().doubting(last.seat), pile_doubtful=True)
        state = piles.halt(replace(state, position=position), BetweenPiles(gather.t, position))
    between = state.between_piles
    assert between is not None
    if state.winner is not None or (between.gather is not None and between.gather.player):
        return state
    state = replace(state.with_between_piles(gather=gather), tracker=None)
    is_for_a_new_deal = between.taker is None and state.position.all_played and not between.raced
    if not between.before.pile or is_for_a_new_deal:
        return state
    if gather.player is not None:
        seat, ruled = state.seat_of(gather.player), between.taker
        if ruled not in (None, seat):  # Arms cross while gathering, so either count may be wrong.
            state = state.with_between_piles(before=between.before.doubting(seat, ruled))
        return piles.hand_over(state, seat)
    if between.taker is None and len(between.missing_hands) == 1 and not state.unseen:
        return piles.hand_over(state, between.missing_hands[0][0])
    return state


def _reconciled(state: State, told: list[int | None], reading: GameReading) -> State:
    takings, between = reading.takings, state.between_piles
    if between is not None and takings and (taker := takings[0].seat) is not None:
        state, told = piles.hand_over(with_momentum(state, takings[0].before), taker), [taker]
    elif between is not None and between.before.pile:
        state, told = piles.cancel(state, "table"), []
    while told != list(reading.takers[: len(told)]):
        state = state if told.pop() is None else _withdraw(state)
    for taking in takings[len(told) :]:
        state = _announce(state, taking)
    return state


def _withdraw(state: State) -> State:
    if not state.history:
        return state  # The cards have been dealt again since.
    *history, guess = state.history
    cancelled = Cancelled(state.now, guess.ruling.type, guess.ruling.player, "table")
    return replace(state.with_ruling(cancelled), history=tuple(history), incident=guess.incident)


def _announce(state: State, taking: Taking) -> State:
    if state.winner is not None:
        return state
    state = replace(state, position=taking.before, between_piles=None)
    if taking.seat is None:
        return piles.redeal(state)
    race = taking.race
    if race is None or not race.is_on:
        return piles.award(replace(state, race=None), taking.seat, "table")
    race = state.race if state.race is not None and state.race.t == race.t else race
    state = races.break_off(replace(state, race=race), state.clock)
    return state if state.winner is not None else piles.hand_over(state, taking.seat)
