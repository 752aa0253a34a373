"""A small sample of the hand model's benchmark, on a tuning seed, and the scoring behind it."""

import cmath
import math
from contextlib import closing

import numpy as np
import pytest

from bench.common.mediapipe_hands import FoundHand, StillHandFinder
from bench.hand_model import practice_round, real_pictures, resting_hands
from bench.hand_model.parts import LEAST_CHANCE
from bench.hand_model.seats import SeatMap


@pytest.fixture(scope="module")
def finder():
    with closing(StillHandFinder(LEAST_CHANCE)) as finder:
        yield finder


def counts(rows):
    return [tuple(map(int, figure.split(",")[0].split(" of "))) for _, figure in rows]


def towards(degrees, px=400):
    return cmath.rect(px, math.radians(degrees))


def hand_at(degrees):
    return FoundHand(*(towards(degrees, px) for px in (400, 330, 250, 320)))


def test_crops_find_the_resting_hands_that_show_and_give_each_to_its_seat(finder):
    hands, false = resting_hands.sight(resting_hands.looks_after_a_special(10), finder, True)
    whole = [hand for hand in hands if hand.true.shown > 0.9]
    assert len(whole) >= 2
    assert [set(hand.given_to) for hand in whole] == [{hand.true.player} for hand in whole]
    assert false == 0


def test_real_hands_are_found_on_their_masks(finder, real_data):
    found, (_, false) = real_pictures.photograph_rows(real_data, finder.find)
    ((count, hands),) = counts([found])
    assert (count > hands / 2, hands, false) == (True, 31, "0 in 10 photographs")


def test_a_cut_keeps_the_fingers_side():
    hand = FoundHand(wrist=90 + 5j, knuckle=50 + 5j, tip=10 + 5j, middle=50 + 5j)
    cut = real_pictures.cut_from_the_wrist(np.ones((10, 100, 3), np.uint8), hand, 0.25)
    assert np.flatnonzero(cut[5, :, 0]).tolist() == list(range(30))


def test_a_passing_hand_does_not_rest_and_the_wary_advice_spares_a_neighbour():
    ways = {"Ana": towards(0), "Ben": towards(35), "Cleo": towards(180)}
    seats = SeatMap(0j, ways, card_px=100)
    looks = [[hand_at(0), hand_at(180)], [hand_at(0)]]
    watched = practice_round.WatchedRound(seats, seats, looks, {"Ana": 1, "Ben": 1, "Cleo": 0})
    assert counts(practice_round.advice_rows([watched])) == [(1, 1), (1, 2), (1, 1), (0, 1)]


def test_a_seat_is_moved_to_its_wrists():
    placed, marked = (SeatMap(0j, {"Ana": towards(degrees)}, 100) for degrees in (20, 0))
    watched = practice_round.WatchedRound(placed, marked, [[hand_at(4)]], {"Ana": 1})
    errors = [float(figure.split()[1]) for _, figure in practice_round.placing_rows([watched])]
    assert errors == [20, 4, 12]
