"""Works out which hand made which thud, for every lag that the sound may have."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from audio.thuds import Thud
from referee.games.slapping.landing_chances import (
    READOUTS_S,
    Floats,
    Indices,
    Landing,
    chance_of,
    density,
    on_grid,
)
from referee.games.slapping.table_belief import LAGS_S, Equipment

_MOST_THUDS, _LEAST_WORTH_S = 20, 0.001
_ONSET_ERROR_S = 0.0015  # Real slaps swell for a few milliseconds.
_TICK_S = 0.001  # The lags are this far apart, and so are the times of an unheard landing.

# A thud's worth is the chance that a hand makes one like it, over how often a second other things
# do. Simulated races give ten times more, but a real slap may sound twice.
_WORTH_S, _MOST_WORTH_S = 0.05, 0.8
_RISE_DB_AN_E, _FAINT_FROM_DB, _FAINTNESS_DB_AN_E = 3.0, 9.0, 3.0
# Words start as suddenly as slaps, but are seldom so near to the loudest thud, which gains by it.
_LOUD_FROM_DB, _MOST_LOUDNESS_GAIN = 5.0, 4.0
_LOUD_WORTH_S = 1.5
# A hand usually goes unheard if its thud merges with another's or its echo.
_MERGES_BEFORE_S, _MERGES_AFTER_S, _MASKS_FOR_S = 0.005, 0.008, 0.022
_ROUGHLY_UNHEARD = 0.24
_BIDDING_ROUNDS = 3


class Ways(NamedTuple):
    """Each row is a way that the race may have gone, and each column a landing.

    A landing that did not happen is at infinity, and one that went unheard has NaN for its thud.
    """

    times: Floats
    heard: Floats
    weights: Floats
    equipment: Indices


class ThudMatching:
    """No thud before `heard_to` is still to come."""

    def __init__(self, thuds: Sequence[Thud], heard_to: float) -> None:
        loudest = max((thud.level_db for thud in thuds), default=0.0)
        rated = sorted(((_worth(thud, loudest), thud.t) for thud in thuds), reverse=True)
        kept = [each for each in rated[:_MOST_THUDS] if each[0] >= _LEAST_WORTH_S]
        (self._worths, self._onsets), self._heard_to = np.reshape(kept, (-1, 2)).T, heard_to

    @property
    def last_loud(self) -> float:
        """Returns when the latest thud came that is far likelier a slap than a word."""
        return float(self._onsets[self._worths >= _LOUD_WORTH_S].max(initial=-math.inf))

    def fits(self, landing: Landing) -> Floats:
        """Returns how well the landing explains each thud. The axes are lag, readout and thud."""
        times = self._onsets - LAGS_S[:, None]
        return np.asarray(self._worths * density(landing, times, _ONSET_ERROR_S).swapaxes(0, 1))

    def share_out(
        self,
        landings: Sequence[Landing],
        fits: Floats,
        equipment: Equipment,
        unheard: Floats,
        count: int,
        rng: np.random.Generator,
    ) -> Ways:
        """Draws `count` ways, in which each landing takes a thud of its own or goes unheard.

        `unheard` has the chance of that when nothing masks it, by equipment and landing.
        """
        grid, shares, shifts = on_grid(landings, _TICK_S)
        happened = np.array([chance_of(landing) for landing in landings])
        lags, lag_of = np.unique(equipment.lag, return_inverse=True)
        masks = self._masks(grid, lags)
        lost = (1 - unheard) * (masks[:-1] @ shares.T)[lag_of]
        silent = 1 - happened + happened * unheard + lost
        aloud = fits[:, equipment.lag, equipment.readout] * (1 - unheard.T[..., None])
        picks, choices, weights = _drawn_choices(aloud, silent.T, equipment.weight, count, rng)
        heard = np.append(self._onsets, np.nan)[choices]
        times = heard - LAGS_S[equipment.lag[picks], None]
        times += rng.normal(0, _ONSET_ERROR_S, times.shape)
        for place, share in enumerate(shares):
            quiet = np.flatnonzero(np.isnan(heard[:, place]))
            each = picks[quiet]
            why = rng.random(len(each)) * silent[each, place]
            mask = np.where(why < lost[each, place], lag_of[each], len(lags))
            used, mask = np.unique(mask, return_inverse=True)
            at = grid[0] + _TICK_S * _drawn_places(masks[used] * share, mask, rng)
            at += shifts[place] * READOUTS_S[equipment.readout[each]]
            is_absent = why > silent[each, place] - 1 + happened[place]
            times[quiet, place] = np.where(
                is_absent, np.inf, at - shifts[place] * READOUTS_S.mean()
            )
        return Ways(times, heard, weights, picks)

    def _masks(self, grid: Floats, lags: Indices) -> Floats:
        """Returns the chance that a landing's thud is lost or yet to be heard, by lag and time.

        A last row is all ones. With no thuds, the microphone says nothing.
        """
        ticks = grid[0] + LAGS_S[0] + _TICK_S * np.arange(len(grid) + len(LAGS_S))
        since, masking = ticks[:, None] - self._onsets, np.minimum(self._worths / _WORTH_S / 2, 1)
        masked = np.exp(-np.maximum(since - _MERGES_AFTER_S, 0) / _MASKS_FOR_S) * masking
        masked = np.where(since > -_MERGES_BEFORE_S, masked, 0).max(axis=1, initial=0)
        masked[(ticks > self._heard_to) | (len(self._onsets) == 0)] = 1
        by_lag = np.lib.stride_tricks.sliding_window_view(masked, len(grid))[lags]
        return np.vstack([by_lag, np.ones(len(grid))])


def rough_fit(landings: Sequence[Landing], fits: Floats) -> Floats:
    """Returns the fit by lag and readout, as if two hands could make the same thud."""
    silent = [1 - (1 - _ROUGHLY_UNHEARD) * chance_of(landing) for landing in landings]
    return np.asarray((fits.sum(axis=3) + np.reshape(silent, (-1, 1, 1))).prod(axis=0))


def _drawn_choices(
    aloud: Floats, silent: Floats, weights: Floats, count: int, rng: np.random.Generator
) -> tuple[Indices, Indices, Floats]:
    """Returns each way's equipment, its thuds (one past the last for none) and its weight.

    The axes of `aloud` are landing, equipment and thud. Most ways that are drawn blindly are
    worthless. So the landings first bid for the thuds, and each then shuns those that later ones
    need. The weights undo that.
    """
    left = np.ones_like(aloud)
    for _ in range(_BIDDING_ROUNDS):
        wanted = aloud * left
        bids = aloud / (silent[..., None] + (wanted.sum(axis=2, keepdims=True) - wanted))
        left = 1 / (1 + (bids.sum(axis=0) - bids))
    left = 1 / (1 + (bids[::-1].cumsum(axis=0)[::-1] - bids))
    options = np.concatenate([aloud * left, silent[..., None]], axis=2)
    promise = weights * options.sum(axis=2).prod(axis=0)
    picks = rng.choice(len(promise), count, p=promise / promise.sum())
    fit, ways, none = (weights / promise)[picks], np.arange(count), aloud.shape[2]
    is_free, choices = np.ones((none + 1, count), bool), []
    for option, shunned in zip(options, left, strict=True):
        running = option.T[:, picks] * is_free
        for row in range(none):  # This is far quicker than cumsum.
            running[row + 1] += running[row]
        choice = (running < (1 - rng.random(count)) * running[-1]).sum(axis=0)
        fit *= running[-1] / np.column_stack([shunned, np.ones(len(shunned))])[picks, choice]
        is_free[choice, ways] = choice == none
        choices.append(choice)
    return picks, np.column_stack(choices), fit


def _drawn_places(shares: Floats, rows: Indices, rng: np.random.Generator) -> Floats:
    """Returns a place along each of these `rows`, in columns, drawn by that row's shares."""
    running = shares.cumsum(axis=1)
    running = running / running[:, -1:] + np.arange(len(shares))[:, None]
    places = np.searchsorted(running.ravel(), rows + rng.random(len(rows)), "right")
    return np.asarray(places - rows * shares.shape[1] + rng.uniform(-0.5, 0.5, len(rows)))


def _worth(thud: Thud, loudest_db: float) -> float:
    faintness_db = loudest_db - thud.level_db
    worth = min(_WORTH_S * math.exp(min(thud.rise_db - 4, 20) / _RISE_DB_AN_E), _MOST_WORTH_S)
    gain = np.interp(faintness_db, (_LOUD_FROM_DB, _FAINT_FROM_DB), (_MOST_LOUDNESS_GAIN, 1))
    faded = math.exp(-max(faintness_db - _FAINT_FROM_DB, 0) / _FAINTNESS_DB_AN_E)
    return float(worth * faded * gain)
