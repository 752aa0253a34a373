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
    seats: Seats,
    hands: Sequence[Landing],
    owners: Mapping[str, Landing],
    landings: Mapping[str, Sequence[Landing]],
) -> dict[str, float]:
    """Returns the chance that each player made one of their `landings`, or one at that time."""
    shares, sure = chances(tuned.SLAPS_ODDS * _gains(seats, hands) ** tuned.SHARPENING), {}
    for player, own in owners.items():
        is_alike = [
            abs(hand.t - own.t) < tuned.TOGETHER_S
            or any(hand is each for each in landings[player])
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
        worst = _least_fit(hand, hands) * (fits.max(initial=0) if hand.is_clear else 1)
        row[:] = min(hand.weight, 1) * fits / worst
    return gains


def _least_fit(hand: Landing, hands: Sequence[Landing]) -> float:
    """Returns how well a landing must fit a seat, to be that player's first and not a spare one."""
    gaps = [hand.t - other.t for other in hands if other.is_clear and other.t < hand.t]
    least = tuned.LATE_FIT if min(gaps, default=0) > tuned.LANDS_WITHIN_S else tuned.SECOND_HAND_FIT
    for other in hands:
        are_two_arms = abs(hand.right - other.right) > tuned.OTHER_ARM_CHANCE
        if not other.is_clear or are_two_arms or hand.angle_to(other) > tuned.ECHO_RAD:
            continue
        gap = hand.t - other.t
        if gap > tuned.LANDS_WITHIN_S:
            return tuned.LATE_ECHO_FIT
        if tuned.SEEN_TWICE_S < abs(gap) < tuned.AGAIN_WITHIN_S and hand.weight < other.weight:
            least = tuned.ECHO_FIT
    return least
