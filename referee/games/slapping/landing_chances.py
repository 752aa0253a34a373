"""Says when each hand of a race may have landed, by the camera alone.

A hand most likely landed when it was seen to. But it may only have hovered then, or let go of a
card. It landed later in that case, when it was seen again, or unseen, or it has yet to. What was
seen may also be its second slap, and the first have been missed.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.events import Slap
from vision.table.slaps.thresholds import LANDS_WITHIN_S

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

# These run from a global shutter to one of a whole frame.
READOUTS_S = np.linspace(0, 0.03, 7)
# An arm's error follows Student's t, and 95% of that lies within so many of its scale.
_FREEDOM, _SCALES_IN_ERROR = 4.0, 2.78
_PEAK = math.gamma((_FREEDOM + 1) / 2) / math.gamma(_FREEDOM / 2) / (math.pi * _FREEDOM) ** 0.5
_REACH_ERRORS = 4  # All but 4 in 10,000 landings lie within so many errors.

# The rest come from simulated messy games.
SOONEST_DROP_S, _USUAL_DROP_S = 0.05, 0.4  # Most hands that stop short land between these.
_USUAL_DROP_SHARE = 0.75
_MISSED_DROP_CHANCE, _STOPS_TWICE_CHANCE = 0.1, 0.12
# A gentle hand has a wide error, and may glide on after it seems to stop.
_GENTLE_ERRORS_S = (0.014, 0.028)
_GLIDE_S, _GLIDE_CHANCE, _MOST_GLIDE_CHANCE = (0.03, 0.18), 0.05, 0.25
_FIRST_OF_TWO_S, _MISSED_FIRST_CHANCE = (-0.33, -0.16), 0.005
_BEFORE_THE_RACE_S = 0.15
# A player with no hand of their own landed unseen among the others, or is late, by these chances.
_MISSED_CHANCE, _LATE_CHANCE = 0.25, 0.3
_SECOND_LANDING_CHANCE = 0.5


class Peak(NamedTuple):
    """The hand landed about `t`, as timed at this `row` of the picture."""

    chance: float
    t: float
    error: float
    row: float = 0.5


class Window(NamedTuple):
    """The hand landed at any time between these."""

    chance: float
    start: float
    end: float


Landing = Sequence[Peak | Window]
"""These are the ways in which one landing may have happened. It may also not have."""


def first_landing(hand: Slap, seen_to: float, restlessness: float) -> Landing:
    """The camera has answered for all before `seen_to`. See `TableBelief` for `restlessness`."""
    seen = hand.evidence
    assert seen
    peak = Peak(1 - seen.hovered, seen.seen, seen.seen_error, seen.row)
    glides = min(_GLIDE_CHANCE * (restlessness - 1), _MOST_GLIDE_CHANCE) * gentleness(hand)
    ways: list[Peak | Window] = [peak, Window(glides, *(seen.seen + each for each in _GLIDE_S))]
    if seen.again is None:
        ways += _drops(seen.hovered * restlessness, seen.seen, seen_to)
    else:
        ways.append(peak._replace(chance=seen.hovered, t=seen.again))
        ways += _drops(seen.hovered * _STOPS_TWICE_CHANCE, seen.again, seen_to)
    total = sum(way.chance for way in ways)
    return [way._replace(chance=way.chance / total) for way in ways]


def gentleness(hand: Slap) -> float:
    """Returns from 0 to 1 how much the hand looks like one that came down gently."""
    return float(
        np.interp(hand.evidence.seen_error if hand.evidence else 1, _GENTLE_ERRORS_S, (0, 1))
    )


def other_landing(hand: Slap, restlessness: float) -> Landing:
    """Returns the second slap that was seen, or else a first one that may have been missed."""
    seen = hand.evidence
    if seen and seen.again is not None:
        return [Peak(_SECOND_LANDING_CHANCE, seen.again, seen.seen_error, seen.row)]
    return [Window(_MISSED_FIRST_CHANCE * restlessness, *(hand.t + t for t in _FIRST_OF_TWO_S))]


def unseen_landing(guess: Slap | None, first: float, last: float, seen_to: float) -> Landing:
    """Others landed from `first` to `last`. A neighbour may hide this one at the `guess`."""
    near = [Peak(guess.confidence, guess.t, guess.error)] if guess else []
    rest = 1 - (guess.confidence if guess else 0)
    among = Window(rest * _MISSED_CHANCE, first - _BEFORE_THE_RACE_S, last + SOONEST_DROP_S)
    return [*near, among, *_drops(rest * _LATE_CHANCE, last, seen_to)]


def _drops(chance: float, t: float, seen_to: float) -> list[Window]:
    """Returns the later landings of a hand at `t`. One that was not seen in time is unlikely."""
    spans = (
        (_USUAL_DROP_SHARE, t + SOONEST_DROP_S, t + _USUAL_DROP_S),
        (1 - _USUAL_DROP_SHARE, t + _USUAL_DROP_S, t + LANDS_WITHIN_S),
    )
    windows = []
    for share, start, end in spans:
        rate, split = chance * share / (end - start), min(max(seen_to, start), end)
        windows.append(Window(rate * (split - start) * _MISSED_DROP_CHANCE, start, split))
        windows.append(Window(rate * (end - split), split, end))
    return [window for window in windows if window.chance > 0]


def chance_of(landing: Landing) -> float:
    return min(sum(way.chance for way in landing), 1.0)


def density(landing: Landing, times: Floats, blur: float, readouts: Floats = READOUTS_S) -> Floats:
    """Returns the chance a second that it was at these times. The first axis is the readout."""
    total = np.zeros((len(readouts), *times.shape))
    for way in landing:
        if isinstance(way, Window):
            total += way.chance / (way.end - way.start) * ((way.start <= times) & (times < way.end))
        else:
            width = math.hypot(way.error / _SCALES_IN_ERROR, blur)
            misses = np.add.outer(-way.t - readouts * (way.row - 0.5), times) / width
            # The power of 2.5 is that of these degrees of freedom, spelt out for speed.
            spread = 1 + misses * misses / _FREEDOM
            total += way.chance * _PEAK / width / (spread * spread * np.sqrt(spread))
    return total


def on_grid(landings: Sequence[Landing], step: float) -> tuple[Floats, Floats, Floats]:
    """Returns times a `step` apart, and each landing's chance at each, for the mean readout.

    The last array says how much later each landing is for every second more of readout.
    """
    ends = [
        (way.start, way.end)
        if isinstance(way, Window)
        else (way.t - _REACH_ERRORS * way.error, way.t + _REACH_ERRORS * way.error)
        for landing in landings
        for way in landing
    ]
    grid = np.arange(np.min(ends) - READOUTS_S[-1], np.max(ends) + READOUTS_S[-1], step)
    readout = READOUTS_S.mean(keepdims=True)
    shares = np.array([density(each, grid, step / 2, readout)[0] * step for each in landings])
    rows = [each[0].row if isinstance(each[0], Peak) else 0.5 for each in landings]
    return grid, shares, np.array(rows) - 0.5
