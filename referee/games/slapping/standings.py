"""Sums up the ways that a race may have gone: when each hand landed, and which came after which."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.events import Slap
from engine.slapping.races import in_order, tied_with
from referee.games.slapping.landing_chances import Floats

SURE_CHANCE = 0.93  # One hand must be this likely to have come after another.
DOUBTFUL_CONFIDENCE = 0.75  # Such a slap can clear its player, but never make them lose.
_WITHIN_ERROR = 0.95
_LOGGED_S = 0.001  # The log's rounding may make two errors touch.


def timed(slap: Slap, times: Floats, weights: Floats, earliest: float, common_error: float) -> Slap:
    middle = np.quantile(times, 0.5, weights=weights, method="inverted_cdf")
    t = max(float(middle), earliest, 0.0)
    error = np.quantile(np.abs(times - t), _WITHIN_ERROR, weights=weights, method="inverted_cdf")
    return replace(slap, t=t, error=math.hypot(error, common_error))


def likeliest_thud(heard: Floats, weights: Floats) -> float | None:
    thuds = np.unique(heard[np.isfinite(heard)]).tolist()
    return next((each for each in thuds if weights[heard == each].sum() > 0.5), None)


def doubted(slap: Slap) -> Slap:
    return replace(slap, confidence=min(slap.confidence, DOUBTFUL_CONFIDENCE))


def ordered(
    hands: Sequence[Slap], times: Floats, weights: Floats, sure_of_last: float
) -> list[Slap]:
    """Each names the players whose first hand it surely followed, though their errors overlap.

    The last may surely follow each of the others, and yet not surely follow them all. It is then
    doubted. `times` has a column for each hand.
    """
    firsts = {hand.player: hands.index(hand) for hand in in_order(hands)}
    hands = [
        replace(
            hand,
            after=tuple(
                player
                for player, other in firsts.items()
                if player != hand.player
                and 0 < hand.t - hands[other].t <= hand.error + hands[other].error + _LOGGED_S
                and _chance_after(times[:, place], times[:, other], weights) >= SURE_CHANCE
            ),
        )
        for place, hand in enumerate(hands)
    ]
    *rivals, last = firsts.values()
    if rivals and len(tied_with(hands[last], in_order(hands))) == 1:
        latest = np.where(np.isfinite(times), times, 0)[:, rivals].max(axis=1)
        if _chance_after(times[:, last], latest, weights) < sure_of_last:
            hands[last] = doubted(hands[last])
    return hands


def _chance_after(times: Floats, others: Floats, weights: Floats) -> float:
    """Returns the chance that one hand followed another, if both landed."""
    weights = weights * (np.isfinite(times) & np.isfinite(others))
    return float(weights @ (times > others) / weights.sum()) if weights.any() else 0.0
