"""Each observation goes to the tracker, and each clock that runs out to the rules that set it."""

import math
from collections.abc import Callable
from dataclasses import replace

from engine.events import Flinch, Gather, Gesture, Peek, Watching
from engine.house_rules import OFF
from engine.tacocat import piles, races, thresholds
from engine.tacocat.following import piles_taken, seeds, silences
from engine.tacocat.following.review import review
from engine.tacocat.state import Perceived, State

Action = Callable[[State], State]


def observe(state: State, event: Perceived) -> State:
    if isinstance(event, Gesture):
        return races.on_gesture(state, event)
    if isinstance(event, Watching):
        return races.on_watching(state, event)
    if isinstance(event, Flinch | Peek) and state.setup.house.calls[event.type] == OFF:
        return state
    tracker = state.tracker
    if tracker is not None and len(tracker.announced) > thresholds.REVISABLE_PILES:
        state, tracker = review(state, is_final=True), None
    if state.winner is not None:
        return state
    tracker = (tracker or seeds.fresh_tracker(state))._replace(fed_at=state.clock)
    state = replace(state, tracker=tracker.observing(event, state.circumstances))
    if not isinstance(event, Gather):
        return review(state)
    state = review(state, is_final=True)
    return state if state.winner is not None else piles_taken.on_gather(state, event)


def catch_up(state: State, horizon: float) -> State:
    """Runs out the clocks that end by `horizon`."""
    while state.winner is None:
        due_at, action = _next_deadline(state)
        if due_at > horizon:
            return replace(state, next_deadline=due_at)
        state = action(state)
    return replace(state, next_deadline=math.inf)


def follow(state: State) -> State:
    """Takes the likeliest reading for the truth, and calls nothing."""
    return (
        state if state.paused else review(catch_up(state, state.clock), is_final=True, calls=False)
    )


def settle(state: State, is_over: bool = False) -> State:
    """Rules on whatever was only waiting in case more evidence came."""
    if state.paused:
        return state
    state = catch_up(review(state, is_final=True), state.clock)
    return races.settle_win(silences.settle(state, is_over))


def _redeal_deadline(state: State) -> float | None:
    """The last card gets as long as any other to draw a slap, and a verdict to be taken back."""
    if state.last is None or not state.must_redeal:
        return None
    verdict_at = state.recent_verdicts.after.clock if state.recent_verdicts else -math.inf
    return max(state.last.t, verdict_at) + state.setup.house.slap_seconds


def _review_deadline(state: State) -> float | None:
    """The readings are weighed once more as a race's time is up, before it is ruled."""
    if (tracker := state.tracker) is None:
        return None
    time_up = state.race.t + state.setup.house.slap_seconds if state.race else math.inf
    return min(tracker.due_at, time_up) if tracker.weighed_at < time_up else tracker.due_at


_DEADLINES: tuple[tuple[Callable[[State], float | None], Action], ...] = (
    (_review_deadline, review),
    (races.deadline, races.on_deadline),
    (silences.no_word_deadline, silences.on_no_word),
    (silences.missed_turn_deadline, silences.on_missed_turn),
    (_redeal_deadline, piles.redeal),
)


def _next_deadline(state: State) -> tuple[float, Action]:
    earliest: tuple[float, Action] = (math.inf, lambda state: state)
    for deadline, action in _DEADLINES:
        due_at = deadline(state)
        if due_at is not None and due_at < earliest[0]:
            earliest = (due_at, action)
    return earliest
