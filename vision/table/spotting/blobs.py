"""This module finds moves in the network's answers.

For every step of time and every direction, the network says how near a move is. Each move shows as
a blob in that picture. The blob's middle gives a time finer than a frame, and its weight says how
sure the network is.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from vision.frame import Image
from vision.table.spotting.moves import SPREAD_RAD, SPREAD_S, STEP_S, Kind, Move

REACH_STEPS = {Kind.SLAP: 2, Kind.FLINCH: 3, Kind.FLIP: 5, Kind.GATHER: 7}  # 95% of a blob
_REACH_SECTORS = 2  # 15 degrees each way
_FAINTEST_WEIGHT = 0.08  # of a whole blob; a quiet table gives under 0.01
# In simulated races a hidden second hand left 0.15 or more, and most lone hands less.
_FAINTEST_BESIDE, _HEAVIEST_BESIDE = 0.14, 0.35
_HEAVIEST_ON_A_SLOPE = 0.49  # better evidence than that, but still never clear
_FAINTEST_PEAK = 0.02
# Fingers that poke out on the pile's far side can make a blob, but are not seen to stay down.
_LEAST_STAYING = 0.3
_BESIDE_SPREAD_S = 0.045  # its time is rougher than a whole blob's


def find_slaps(times: Image, heat: Image, down: Image) -> list[Move]:
    """Returns the blobs that peak midway through the latest steps. `down` shows resting hands."""
    reach = REACH_STEPS[Kind.SLAP]
    times, heat, moves = times[-2 * reach - 1 :], heat[-2 * reach - 1 :], []
    for sector, around, blob in _blobs(heat):
        tip = blob[reach - 1 : reach + 2, 1:-1]
        if _peaks_in_the_middle(blob):
            stays = min(1.0, _LEAST_STAYING + float(down[-1, sector]))
            moves += _hand(Kind.SLAP, times, heat, around, stays)
            moves += _hand_beside(times, heat, sector)
        elif _peaks_in_the_middle(tip) and tip.max() >= _FAINTEST_BESIDE:  # on a neighbour's slope
            by_direction = np.zeros(heat.shape[1])
            by_direction[around[1:-1]] = tip.sum(axis=0) / tip.sum()
            t = float(np.average(times[reach - 1 : reach + 2], weights=tip[:, 1] ** 2))
            weight = min(float(tip.max()), _HEAVIEST_ON_A_SLOPE)
            moves.append(Move(Kind.SLAP, t, weight, SPREAD_S[Kind.SLAP], by_direction, leans=True))
    return moves


def find_flinches(times: Image, heat: Image) -> list[Move]:
    recent = np.s_[-2 * REACH_STEPS[Kind.FLINCH] - 1 :]
    times, heat = times[recent], heat[recent]
    peaks = (around for _, around, blob in _blobs(heat) if _peaks_in_the_middle(blob))
    return [move for around in peaks for move in _hand(Kind.FLINCH, times, heat, around)]


def _blobs(heat: Image) -> Iterator[tuple[int, Image, Image]]:
    """Yield each sector that is warm at the middle step, the sectors around it, and their heat."""
    for sector in np.flatnonzero(heat[len(heat) // 2] > _FAINTEST_PEAK).tolist():
        around = np.arange(sector - _REACH_SECTORS, sector + _REACH_SECTORS + 1) % heat.shape[1]
        yield sector, around, heat[:, around]


def _peaks_in_the_middle(heat: Image) -> bool:
    return bool(heat.argmax() == heat.size // 2)


def _hand(kind: Kind, times: Image, heat: Image, around: Image, stays: float = 1.0) -> list[Move]:
    blob, by_direction = heat[:, around], np.zeros(heat.shape[1])
    by_direction[around] = blob.sum(axis=0)
    whole = SPREAD_RAD * heat.shape[1] / math.sqrt(math.tau)  # a whole blob's sum at its peak
    return _move(kind, times, stays * blob.sum(axis=1) / whole, by_direction)


def _hand_beside(times: Image, heat: Image, sector: int) -> list[Move]:
    """Find what one hand's blob leaves unexplained, since neighbours' arms may land side by side.

    It is never clear, so it counts only for a player who would otherwise be missing from a race.
    """
    count = heat.shape[1]
    around = np.arange(sector - 2 * _REACH_SECTORS, sector + 2 * _REACH_SECTORS + 1)
    moments, places = (np.linspace(a[0], a[-1], 4 * len(a) - 3) for a in (times, around))
    in_time = _bells(moments, times, SPREAD_S[Kind.SLAP])
    in_place = _bells(places, around, SPREAD_RAD * count / math.tau)
    energy = (in_time**2).sum(axis=1).max() * (in_place**2).sum(axis=1).max()
    left, near_peak = heat[:, around % count], np.outer(*map(_middle_third, (moments, places)))
    for allowed in (near_peak, 1.0):
        heights = allowed * (in_time @ left @ in_place.T) / energy
        when, where = np.unravel_index(heights.argmax(), heights.shape)
        left = left - heights.max() * np.outer(in_time[when], in_place[where])
    if heights.max() < _FAINTEST_BESIDE:
        return []
    by_direction = np.zeros(count)
    by_direction[around % count] = in_place[where] / in_place[where].sum()
    t, weight = float(moments[when]), min(float(heights.max()), _HEAVIEST_BESIDE)
    return [Move(Kind.SLAP, t, weight, _BESIDE_SPREAD_S, by_direction, leans=True)]


def _bells(centres: Image, samples: Image, spread: float) -> Image:
    return np.asarray(np.exp(-0.5 * ((centres[:, None] - samples) / spread) ** 2))


def _middle_third(values: Image) -> Image:
    return np.asarray(abs(np.linspace(-1, 1, len(values))) < 1 / 3)


def find_on_the_pile(kind: Kind, times: Image, heat: Image, by_sector: Image) -> list[Move]:
    """Find a flip or a gathering, of which only one can happen at a time."""
    recent = np.s_[-2 * REACH_STEPS[kind] - 1 :]
    if heat[recent].argmax() != REACH_STEPS[kind]:
        return []
    by_direction = by_sector[recent].sum(axis=0)
    moves = _move(kind, times[recent], heat[recent], by_direction)
    return [replace(move, aim=float(by_direction.max() / heat[recent].sum())) for move in moves]


def _move(kind: Kind, times: Image, heat: Image, by_direction: Image) -> list[Move]:
    weight = float(heat.sum()) * STEP_S / (SPREAD_S[kind] * math.sqrt(math.tau))
    if weight < _FAINTEST_WEIGHT:
        return []
    t = float(np.average(times, weights=heat**2))
    spread = math.sqrt(np.average((times - t) ** 2, weights=heat))
    return [Move(kind, t, weight, spread, by_direction / by_direction.sum())]
