"""Shares out the hands that land together among the players.

Seen together they fit better than one by one: where two arms lie between the same two seats, each
player has one of them.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from vision.frame import Image
from vision.table.seats import Seats
from vision.table.slaps.matching import best_matching, chances
from vision.table.slaps.stopwatch import Landing
from vision.table.spotting.moves import Move

_SECOND_HAND_FIT = 0.03  # an arm must fit a seat this badly to be a neighbour's second instead
_SHARPENING = 1.6  # arms seldom cross, so seats in simulated races were surer than their fits
_SLAPS_ODDS = 4.0  # once a race is over, a player has more likely slapped than not
_TOGETHER_S = 0.015
# Landings this near are of one arm: it slapped again, it hovered first, or it was seen twice.
_AGAIN_WITHIN_S, SAME_ARM_RAD = 0.45, math.radians(15)
_SAME_MOMENT_S, _WIDEST_ARM_RAD = 0.05, math.radians(45)  # a broad arm can make two blobs


def share_out(seats: Seats, hands: Sequence[Landing]) -> dict[str, Landing]:
    matching = best_matching(_gains(seats, hands))
    return {seats.players[seat]: hands[hand] for seat, hand in matching.items()}


def least_chance_of_a_hand(seats: Seats, hands: Sequence[Landing]) -> float:
    """For the player who is least likely to own one of them."""
    return float(chances(_gains(seats, hands)).sum(axis=0).min(initial=1))


def sureness(
    seats: Seats, hands: Sequence[Landing], owners: Mapping[str, Landing]
) -> dict[str, float]:
    """That each player landed when their hand did. Hands that land together may be swapped."""
    shares, sure = chances(_SLAPS_ODDS * _gains(seats, hands) ** _SHARPENING), {}
    for player, own in owners.items():
        is_alike = [
            abs(hand.t - own.t) < _TOGETHER_S
            or (is_same_arm(own, hand) and all(hand is not each for each in owners.values()))
            for hand in hands
        ]
        sure[player] = float(shares[is_alike, seats.players.index(player)].sum())
    return sure


def is_same_arm(one: Move, other: Move) -> bool:
    gap, angle = abs(one.t - other.t), one.angle_to(other)
    return (gap < _AGAIN_WITHIN_S and angle < SAME_ARM_RAD) or (
        gap < _SAME_MOMENT_S and angle < _WIDEST_ARM_RAD
    )


def _gains(seats: Seats, hands: Sequence[Landing]) -> Image:
    gains = np.zeros((len(hands), len(seats.players)))
    for row, hand in zip(gains, hands, strict=True):
        fits = np.array(list(seats.fits(hand).values()))
        # A faint hand counts only where it points at a seat.
        worst = _SECOND_HAND_FIT * (fits.max(initial=0) if hand.is_clear else 1)
        row[:] = min(hand.weight, 1) * fits / worst
    return gains
