"""This module shares out the hands that land together among the players.

Seen together they fit better than one by one: where two arms lie between the same two seats, each
player has one of them.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from vision.frame import Image
from vision.table.slaps import thresholds as tuned
from vision.table.slaps.matching import best_matching, chances
from vision.table.slaps.stopwatch import Landing
from vision.table.spotting.moves import Move
from vision.table.spotting.seats import Seats


def assign_hands(seats: Seats, hands: Sequence[Landing]) -> dict[str, Landing]:
    matching = best_matching(_gains(seats, hands))
    return {seats.players[seat]: hands[hand] for seat, hand in matching.items()}


def least_chance_of_a_hand(seats: Seats, hands: Sequence[Landing]) -> float:
    """Returns the chance of owning one of the hands, for the player who is least likely to."""
    return float(chances(_gains(seats, hands)).sum(axis=0).min(initial=1))


def owner_confidences(
    seats: Seats, hands: Sequence[Landing], owners: Mapping[str, Landing]
) -> dict[str, float]:
    """Returns the chance that each player landed with their hand, even if hands were swapped."""
    shares, sure = chances(tuned.SLAPS_ODDS * _gains(seats, hands) ** tuned.SHARPENING), {}
    for player, own in owners.items():
        is_alike = [
            abs(hand.t - own.t) < tuned.TOGETHER_S
            or (is_same_arm(own, hand) and all(hand is not each for each in owners.values()))
            for hand in hands
        ]
        sure[player] = float(shares[is_alike, seats.players.index(player)].sum())
    return sure


def is_same_arm(one: Move, other: Move) -> bool:
    gap, angle = abs(one.t - other.t), one.angle_to(other)
    return (gap < tuned.AGAIN_WITHIN_S and angle < tuned.SAME_ARM_RAD) or (
        gap < tuned.SAME_MOMENT_S and angle < tuned.WIDEST_ARM_RAD
    )


def may_be_fingers_of(hand: Move, other: Move) -> bool:
    """Fingers that reach over the pile can look like a hand from the far side."""
    return abs(hand.t - other.t) < tuned.FINGERS_S and hand.angle_to(other) > tuned.FINGERS_RAD


def _gains(seats: Seats, hands: Sequence[Landing]) -> Image:
    gains = np.zeros((len(hands), len(seats.players)))
    for row, hand in zip(gains, hands, strict=True):
        fits = np.array(list(seats.fits(hand).values()))
        # A faint hand counts only where it points at a seat.
        worst = tuned.SECOND_HAND_FIT * (fits.max(initial=0) if hand.is_clear else 1)
        row[:] = min(hand.weight, 1) * fits / worst
    return gains
