"""These functions weigh the rhythm of the turns, and the lag of a word or a hand."""

import math

from engine.tacocat import thresholds as tuned
from engine.tacocat.tracking.costs import cost_of
from engine.tacocat.tracking.moves import PlayerTurn
from engine.tacocat.tracking.tally import TableTally

_LEAST = 1e-12
BREAK_COST = cost_of(tuned.BREAK_RATE)


def rhythm_cost(turn: PlayerTurn, tally: TableTally) -> float:
    """Weighs the gap before a turn. One with no flip is timed more loosely."""
    if not turn.steps:
        return BREAK_COST
    gap, usual = turn.t - turn.since, turn.steps * tally.pace
    blur = tuned.WORD_SPREAD_SECONDS if turn.flip is None else 0.0
    spread = math.hypot(tally.wobble * math.sqrt(turn.steps), blur)
    density = _bell(gap - usual, spread)
    if gap > usual:
        density += 0.0 if turn.is_momentum else tally.pause_share * tuned.BREAK_RATE
    elif gap > turn.steps * tuned.QUICKEST_TURN_SECONDS:
        density += tuned.HURRY_SHARE**turn.steps / usual
    return cost_of(max(density, _LEAST))


def chance_of_no_turn_yet(seconds: float, steps: int, tally: TableTally) -> float:
    """Returns the chance that the turn so many `steps` on is still to come, pauses apart."""
    spread = math.hypot(tally.wobble * math.sqrt(steps), tuned.WORD_SPREAD_SECONDS)
    return _tail(seconds - steps * tally.pace, spread)


def lag_cost(seconds: float, tally: TableTally) -> float:
    """Weighs the time between the two halves of a turn."""
    slow = tuned.SLOW_WORD_SHARE * math.exp(-abs(seconds) / tuned.SLOW_WORD_SECONDS)
    density = _bell(seconds, _lag_spread(tally)) + slow / tuned.SLOW_WORD_SECONDS / 2
    return cost_of(max(density, _LEAST))


def chance_of_a_longer_lag(seconds: float, tally: TableTally) -> float:
    if seconds <= 0:
        return 1.0
    slow = tuned.SLOW_WORD_SHARE * math.exp(-seconds / tuned.SLOW_WORD_SECONDS)
    return min(2 * _tail(seconds, _lag_spread(tally)) + slow, 1.0)


def gathering_cost(seconds: float, is_seen: bool) -> float:
    """Weighs a new pile that begins so long after the last card of the old one."""
    haste = max(tuned.GATHERING_SECONDS - seconds, 0.0)
    spread = tuned.GATHERING_SPREAD_SECONDS if is_seen else tuned.UNSEEN_GATHERING_SPREAD_SECONDS
    return (haste / spread) ** 2 / 2


def overdue_share(seconds: float) -> float:
    """Returns how far a hand that is so long overdue has to be given up."""
    return min(max(seconds / tuned.SECOND_HAND_SECONDS, 0.0), 1.0)


def _lag_spread(tally: TableTally) -> float:
    return max(tuned.WORD_SPREAD_SECONDS, tuned.WORD_SPREAD_SHARE * tally.pace)


def _bell(error: float, spread: float) -> float:
    return math.exp(-((error / spread) ** 2) / 2) / spread / math.sqrt(math.tau)


def _tail(error: float, spread: float) -> float:
    return math.erfc(error / spread / math.sqrt(2)) / 2
