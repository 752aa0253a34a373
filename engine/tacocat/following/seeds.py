"""After each call or command, the tracker starts afresh from what the referee has declared."""

import math
from dataclasses import replace

from engine.events import Underway
from engine.slapping.position import Position
from engine.tacocat import piles, thresholds
from engine.tacocat.setup import opening_position
from engine.tacocat.state import BetweenPiles, State
from engine.tacocat.tracking import costs, stops
from engine.tacocat.tracking.moves import Race
from engine.tacocat.tracking.reading import GameReading, Stop
from engine.tacocat.tracking.tracker import Tracker


def fresh_tracker(state: State) -> Tracker:
    between, race = state.between_piles, state.race
    if between is None:
        stop = stops.for_race(race.t, state.circumstances) if race and race.stops_the_play else None
        return Tracker(
            (GameReading(0.0, state.position, state.tally, state.last, race, None, stop),)
        )
    position = (
        between.before if between.before.pile or between.taker is not None else state.position
    )
    stop = _stop(state, between, position)
    reading = GameReading(0.0, position, state.tally, between.turn, stop=stop)
    if state.is_joining and between.gather is None and state.sees:
        # The pile that was found counts as one card, which may be a match.
        found = position if position.pile else position.after_flip(position.seat_after(-1))
        race = Race(state.clock, certain=False, blind_spot=True)
        reading = GameReading(0.0, found.doubting_place(), state.tally, race=race)
    return Tracker((reading,), () if between.taker is None else (between.taker,))


def join(state: State, _: Underway) -> State:
    """Every count is a guess from now on."""
    between = state.between_piles
    is_at_the_start = between is not None and not between.before.pile and not state.history
    if state.winner is not None or (state.sees and (state.is_joining or not is_at_the_start)):
        return state  # The place is known.
    position = state.position.doubting_all()
    # Any number of turns and races may have gone by while there was no picture.
    position = position if state.sees else position.doubting_place()
    return replace(
        piles.halt_at(replace(state, last=None), position),
        is_joining=True,
        may_open_as_dealt=state.sees,
    )


def as_dealt(state: State) -> State:
    """If the first player opens with the first word, the cards that lay about were not in play."""
    turn = state.last
    if not state.may_open_as_dealt or turn is None or turn.flip is None or turn.word is None:
        return state
    state = replace(state, may_open_as_dealt=False)
    dealt = opening_position(state.setup)
    is_first = turn.since == -math.inf and turn.flip.player == state.setup.players[dealt.seat]
    if not is_first or state.circumstances.said(turn.word) != dealt.due:
        return state
    position, last = dealt.after_flip(dealt.seat).advanced(), turn._replace(before=dealt)
    race = state.race and replace(state.race, blind_spot=False, in_doubt=False)
    return replace(state, position=position, last=last, race=race, tracker=None, is_joining=False)


def _stop(state: State, between: BetweenPiles, position: Position) -> Stop:
    gather, foul = between.gather, between.foul
    gatherer = state.seat_of(gather.player) if gather and gather.player and position.pile else None
    takers, other_cost = _openers(state, between, position, is_seen=gatherer is not None)
    resume_cost, until = _going_on(state, between, position)
    carried_on = ((position.seat, between.before.due),) if between.dealt else ()
    return Stop(
        *(between.t, until, takers, other_cost, resume_cost),
        resumptions=foul.resumptions if foul else carried_on,
        gatherer=gatherer,
        is_called=True,
        foul=foul,
        is_gathered=gather is not None,
    )


def _openers(
    state: State, between: BetweenPiles, position: Position, is_seen: bool
) -> tuple[tuple[int, ...], float]:
    """Returns the seats that are expected to open the next pile, and the cost of any other."""
    seats = len(state.setup.players)
    other_cost = (costs.OTHER_OPENER if is_seen else costs.OTHER_TAKER) + math.log(seats - 1)
    if between.taker is not None:
        return (between.taker,), other_cost
    if not position.pile:
        any_opener = 0.0 if between.dealt else state.mishaps.any_opener
        return (position.seat,), any_opener + math.log(seats)
    named = between.unsure if between.unsure and between.claimant is None else ()
    takers = tuple(map(state.seat_of, named)) or tuple(seat for seat, _ in between.missing_hands)
    return takers, other_cost if takers else math.log(seats)


def _going_on(state: State, between: BetweenPiles, position: Position) -> tuple[float, float]:
    """Returns the cost of going on with the old pile, and until when momentum may add to it."""
    until = -math.inf
    if between.foul is not None:
        cost, until = costs.IGNORED_FOUL, between.t + thresholds.MOMENTUM_TURNS * state.tally.pace
    elif between.raced and not state.just_undone:
        # If nobody slapped, the table may well have missed the match.
        is_missed = between.unsure == state.setup.players
        cost = costs.IGNORED_FOUL if is_missed else costs.IGNORED_RACE
        until = between.t + thresholds.MOMENTUM_SECONDS
    else:
        cost = 0.0 if between.taker is None else costs.IGNORED_RACE
    if not position.pile and not between.dealt:
        return math.inf, until
    return (cost, until) if between.gather is None else (cost + costs.PILE_PUT_BACK, -math.inf)
