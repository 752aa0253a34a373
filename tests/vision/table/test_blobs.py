import math

import numpy as np
import pytest

from vision.table.spotting.blobs import find_slaps
from vision.table.spotting.moves import SPREAD_RAD, SPREAD_S, STEP_S, Kind, sector_angles


def found(*hands, down=0.9):
    """Each hand is drawn as in training, at its (seconds, degrees)."""
    times, heat = STEP_S * np.arange(60), np.zeros((60, 48))
    for t, degrees in hands:
        then = np.exp(-0.5 * ((times - t) / SPREAD_S[Kind.SLAP]) ** 2)
        aside = sector_angles(heat[0]) - math.radians(degrees)
        heat += np.outer(then, np.exp((np.cos(aside) - 1) / SPREAD_RAD**2))
    downs = np.full_like(heat, down)
    return [move for end in range(7, 60) for move in find_slaps(times[:end], heat[:end], downs)]


@pytest.mark.parametrize(("t", "degrees"), [(1.0, 100), (1.013, 1), (0.99, -2)])
def test_a_lone_hand_is_timed_more_finely_than_a_frame(t, degrees):
    (hand,) = found((t, degrees))
    assert hand.t == pytest.approx(t, abs=0.002)
    assert math.degrees(hand.direction) == pytest.approx(degrees, abs=1)
    assert hand.is_clear


@pytest.mark.parametrize("later", [0.0, 0.04, 0.08])
def test_two_arms_that_land_side_by_side_are_two_hands(later):
    hands = found((1.0, 100), (1.0 + later, 117))
    assert sum(hand.is_clear for hand in hands) == 1
    assert np.ptp([hand.direction for hand in hands]) > math.radians(8)


def test_a_landing_with_no_hand_left_on_the_pile_is_faint():
    assert [hand.is_clear for hand in found((1.0, 100), down=0.1)] == [False]
