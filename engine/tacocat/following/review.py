"""A review brings the state in line with the readings, and makes the calls that they bear out."""

import math
from dataclasses import replace

from engine.slapping.thresholds import ROUNDING_SECONDS
from engine.tacocat import races, thresholds
from engine.tacocat.following import agreement, piles_taken, place, seeds
from engine.tacocat.state import State
from engine.tacocat.tracking import costs
from engine.tacocat.tracking.tracker import Weighing


def review(state: State, is_final: bool = False, calls: bool = True) -> State:
    """A review that `is_final` waits for no more evidence. Without `calls`, it only follows."""
    tracker = state.tracker
    if tracker is None or state.winner is not None:
        return state
    is_final = is_final or state.clock > tracker.fed_at + thresholds.REVIEWED_SECONDS
    t = state.clock + state.mishaps.word_wait * is_final
    weighing = tracker.weighed(t, state.circumstances)
    weighing = weighing if state.is_between_piles else weighing.keeping_to(tracker.announced)
    tracker = tracker._replace(weighed_at=state.clock, due_at=_next_review(state, weighing))
    leading = weighing.leading
    state = replace(state, tracker=tracker, tally=leading.tally)
    if leading.is_waiting:
        if leading.turn is not None and leading.turn.is_momentum and leading.turn.flip is not None:
            state = piles_taken.with_momentum(state, weighing.position)
    else:
        if state.is_between_piles or leading.takers != tracker.announced:
            if not _is_convincing(state, weighing, is_final):
                return state
            state = piles_taken.follow(state, leading)
        state = state if state.winner is not None else place.mirrored(state, weighing)
    if calls and state.winner is None:
        state = agreement.with_foul_judged(state, weighing, is_final)
    if not calls or state.is_between_piles:
        return state
    state = seeds.as_dealt(replace(state, race=agreement.race(state, weighing, is_final)))
    return state if state.race is None else races.rule_if_clear(state)


def _is_convincing(state: State, weighing: Weighing, is_final: bool) -> bool:
    """Is it time to say that the play has gone on, and who had the last pile?"""
    leading = weighing.leading
    turn, race = leading.turn, leading.race
    if race is not None and len(race.slappers) > 1:
        return True
    if turn is None:
        return False
    is_long = leading.run > costs.FOLLOWING_TURNS
    if state.sees and state.is_between_piles and turn.flip is None and not is_long:
        return False  # Talk over a taken pile can sound like the start of a new one.
    is_raced = race is not None and race.certain and turn.word is not None
    if is_final or is_long or is_raced or state.is_joining:
        return True
    awaits_its_word = (
        state.hears and not turn.word and state.clock < turn.t + thresholds.TOGETHER_SECONDS
    )
    if awaits_its_word and state.tracker and leading.takers != state.tracker.announced:
        return False
    agreed = weighing.share(lambda each: not each.is_waiting and each.takers == leading.takers)
    return agreed >= costs.FOLLOWING_SHARE


def _next_review(state: State, weighing: Weighing) -> float:
    """Silence is evidence too, so the readings are weighed again while anything hangs on it."""
    assert state.tracker is not None
    if state.clock > state.tracker.fed_at + thresholds.REVIEWED_SECONDS:
        return math.inf
    table, race = state.circumstances, weighing.leading.race
    fouls = (
        each.open_foul(table) for share, each in weighing.readings if share > costs.WATCHED_SHARE
    )
    waits = [foul.ready_at - state.clock for foul in fouls if foul is not None]
    if not waits and not (race is not None and race.slaps):
        return state.clock + thresholds.TOGETHER_SECONDS
    return state.clock + min(
        [thresholds.REVIEW_SECONDS, *(wait for wait in waits if wait > ROUNDING_SECONDS)]
    )
