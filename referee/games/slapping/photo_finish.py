"""Weighs a race's evidence, and says when each hand landed and which came after which.

It draws thousands of ways that the race may have gone from the arms' approaches. In each, a hand
takes one of the thuds or goes unheard. Each way then counts by how well it fits what was heard,
and which hands were seen to be covered. A thud so also tells a hand that landed from one that
hovered, and betrays one that a neighbour's arm hid. The lag of the sound and the readout of the
rolling shutter are drawn too, and what a race shows of them is kept for the next.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from audio.thuds import Thud
from engine.events import Slap
from referee.games.slapping.thud_matching import LAGS_S, ThudMatching

Floats = NDArray[np.float64]

_WAYS = 6000
_VAGUE_S = 0.09  # An arm with so wide an error would take the wrong thud.
_SUREST_GUESS = 0.75  # A hand that was not seen apart may clear its player, but never lose.
SURE_CHANCE = 0.93  # One hand must be this likely to have come after another.
MOST_SHIFT_S = 0.05  # A time moves at most this far before the one that the arm alone gave.
# No evidence can show where in its exposure a frame is stamped, or the share of an arm's
# error that comes from how the whole table slaps. It changes no order.
_COMMON_ERROR_S, _COMMON_SHARE = 0.003, 0.7

# An arm's error follows Student's t, and 95% of that lies within so many of its scale.
_FREEDOM, _SCALES_IN_ERROR = 4.0, 2.78
# These run from a global shutter to one of a whole frame. Most webcams are in the upper half.
_READOUTS_S = np.linspace(0, 0.03, 7)
_READOUT_CHANCES = np.array([2, 1, 2, 3, 3, 3, 3]) / 17
_USUAL_LAG_S = 0.06
_LAG_DRIFT_TICKS = 2.5  # The lag drifts by about this many milliseconds between two races.
_FORGETTING = 0.02  # This is the chance that the lag has jumped, or that the last race misled.

# A hand is seen covered when the next follows within about this long, unless that lands beside it.
_FOLLOWS_S, _FOLLOWS_FADES_S = 0.095, 0.015
_COVERED_IF_FOLLOWED, _COVERED_IF_NOT, COVERED_USUALLY = 0.75, 0.06, 0.45
_COVER_TRUST = 0.8  # Two hands' covers are not independent.


class _Sighting(NamedTuple):
    """The camera saw this landing, or by some `chance` may have seen it."""

    t: float
    error: float
    row: float
    chance: float


class PhotoFinish:
    """It learns the lag and the readout of one camera and one microphone."""

    def __init__(self) -> None:
        lags = 1 / (1 + (LAGS_S / _USUAL_LAG_S) ** 2)
        self._usual = np.outer(lags / lags.sum(), _READOUT_CHANCES)
        self._belief = self._usual

    def weigh(self, slaps: Sequence[Slap], thuds: Sequence[Thud]) -> list[Slap]:
        """`slaps` landed together. Those that the picture leaves vague keep their times."""
        hands = sorted((slap for slap in slaps if _is_timed(slap)), key=lambda slap: slap.t)
        if not hands:
            return list(slaps)
        evidence = [hand.evidence for hand in hands if hand.evidence]
        hidden = [slap for slap in slaps if slap.evidence is None and slap.confidence < 1]
        agains = {place: e.again for place, e in enumerate(evidence) if e.again is not None}
        sightings = [_Sighting(e.seen, e.seen_error, e.row, 1 - e.hovered) for e in evidence]
        sightings += [sightings[place]._replace(t=t, chance=1) for place, t in agains.items()]
        sightings += [_Sighting(slap.t, slap.error, 0.5, slap.confidence) for slap in hidden]
        times, weights, heard = self._draw(sightings, thuds)
        was_there = np.isfinite(times[:, len(sightings) - len(hidden) :])
        for column, place in enumerate(agains, start=len(hands)):
            hovered = np.isinf(times[:, place])
            times[hovered, place] = times[hovered, column]
            heard[hovered, place] = heard[hovered, column]
        times = times[:, : len(hands)]
        covered = [COVERED_USUALLY if e.hovered > 0.5 else e.covered for e in evidence]
        weights = weights * _fit_of_covers(times, np.array(covered))
        weights /= weights.sum()
        usual_error = np.median([each.seen_error for each in evidence])
        common_error = float(np.hypot(_COMMON_ERROR_S, _COMMON_SHARE * usual_error))
        timed = [
            _timed(hand, times[:, place], weights, heard[:, place], common_error)
            for place, hand in enumerate(hands)
        ]
        guesses = [
            replace(slap, confidence=round(min(chance, _SUREST_GUESS), 2))
            for slap, chance in zip(hidden, (weights @ was_there).tolist(), strict=True)
        ]
        others = (slap for slap in slaps if not _is_timed(slap) and slap not in hidden)
        return [*_ordered(timed, times, weights), *guesses, *others]

    def _draw(
        self, sightings: Sequence[_Sighting], thuds: Sequence[Thud]
    ) -> tuple[Floats, Floats, Floats]:
        """Returns each way's times, weight and thuds, as `ThudMatching.share_out` gives them."""
        rng = np.random.default_rng(0)
        seen, errors, rows, happened = np.array(sightings).T
        scales = errors / _SCALES_IN_ERROR
        by_readout = seen + np.outer(_READOUTS_S, rows - 0.5)
        matching = ThudMatching(thuds, by_readout, scales, happened, _FREEDOM)
        # Lags that fit the thuds are drawn more often, and then count for less.
        favour = matching.rough_fit() ** 0.7
        chances = (self._belief * favour).ravel()
        cells = rng.choice(len(chances), _WAYS, p=chances / chances.sum())
        lag, readout = np.unravel_index(cells, favour.shape)
        times = by_readout[readout] + scales * rng.standard_t(_FREEDOM, (_WAYS, len(seen)))
        times, fit, heard = matching.share_out(times, lag, readout, rng)
        weights = fit / favour[lag, readout]
        if np.isfinite(heard).any():
            self._learn(
                np.bincount(cells, weights, favour.size).astype(float).reshape(favour.shape)
            )
        return times, weights, heard

    def _learn(self, weights: Floats) -> None:
        ticks = np.arange(len(LAGS_S))
        drift = np.exp(-0.5 * ((ticks[:, None] - ticks) / _LAG_DRIFT_TICKS) ** 2)
        belief = drift @ weights
        self._belief = (1 - _FORGETTING) * belief / belief.sum() + _FORGETTING * self._usual


def _is_timed(slap: Slap) -> bool:
    return slap.evidence is not None and slap.evidence.seen_error < _VAGUE_S


def _fit_of_covers(times: Floats, covered: Floats) -> Floats:
    gaps = times[:, None, :] - times[:, :, None]
    next_gap = np.where(gaps > 0, gaps, np.inf).min(axis=2)
    followed = 0.5 + 0.5 * np.tanh((_FOLLOWS_S - next_gap) / _FOLLOWS_FADES_S / 2)
    chance = _COVERED_IF_NOT + (_COVERED_IF_FOLLOWED - _COVERED_IF_NOT) * followed
    fits = covered * chance / COVERED_USUALLY + (1 - covered) * (1 - chance) / (1 - COVERED_USUALLY)
    return np.asarray(fits.prod(axis=1) ** _COVER_TRUST)


def _timed(hand: Slap, times: Floats, weights: Floats, heard: Floats, common_error: float) -> Slap:
    assert hand.evidence
    middle = np.quantile(times, 0.5, weights=weights, method="inverted_cdf")
    t = max(float(middle), hand.t - MOST_SHIFT_S, 0.0)
    error = np.quantile(np.abs(times - t), 0.95, weights=weights, method="inverted_cdf")
    thuds = np.unique(heard[np.isfinite(heard)]).tolist()
    thud = next((each for each in thuds if weights[heard == each].sum() > 0.5), None)
    evidence = replace(hand.evidence, heard=thud)
    return replace(hand, t=t, error=float(np.hypot(error, common_error)), evidence=evidence)


def _ordered(hands: Sequence[Slap], times: Floats, weights: Floats) -> list[Slap]:
    """Each names the players whose first hand it surely followed, though their errors overlap."""
    firsts = {hand.player: place for place, hand in reversed(list(enumerate(hands)))}
    return [
        replace(
            hand,
            after=tuple(
                player
                for player, other in firsts.items()
                if player != hand.player
                and 0 < hand.t - hands[other].t <= hand.error + hands[other].error + 0.001
                and weights[times[:, place] > times[:, other]].sum() >= SURE_CHANCE
            ),
        )
        for place, hand in enumerate(hands)
    ]
