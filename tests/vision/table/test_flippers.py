import cmath
import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from engine.events import Slap
from tests.vision.table.moves import move, seats
from vision.table.spotting.flippers import Flippers
from vision.table.spotting.moves import Kind, Move
from vision.table.view.overview import MIDDLE_PX, SIDE_PX, SPAN_PX

EIGHT = dict(zip("ABCDEFGH", range(0, 360, 45), strict=True))


def flip(t, degrees):
    return move(Kind.FLIP, t, degrees)


def race(t, loser):
    return [Slap(t - 0.2 * (player != loser), player) for player in EIGHT]


def film_a_hand(flippers, t, fetched_from, reaching_from):
    """The hand comes in from the first direction, and its arm then lies along the second."""
    for step in range(-18, 5):
        share = (step + 18) / 22
        degrees = fetched_from if share < 0.5 else reaching_from
        place = cmath.rect(SPAN_PX * (4.2 - 2.6 * share), math.radians(degrees))
        overview = np.full((SIDE_PX, SIDE_PX, 3), 60, np.uint8)
        centre = round(MIDDLE_PX + place.real), round(MIDDLE_PX + place.imag)
        flippers.add_step(t + step / 30, cv2.circle(overview, centre, 7, (200, 200, 200), -1))


def after_the_turns_of(players):
    flippers = Flippers(seats(**EIGHT))
    for turn, player in enumerate(players):
        assert flippers.name(flip(turn, EIGHT[player] - 8)) == player
    return flippers


def test_an_arm_from_midway_between_two_seats_needs_the_order_of_turns():
    assert Flippers(seats(**EIGHT)).name(flip(0, 112)) is None
    assert after_the_turns_of("AB").name(flip(2, 112)) == "C"
    assert after_the_turns_of("ABC").name(flip(3, 112)) == "D"


@pytest.mark.parametrize(("fetched_from", "player"), [(90, "C"), (135, "D")])
def test_where_the_card_was_fetched_tells_a_left_arm_from_the_next_seats_right(
    fetched_from, player
):
    flippers = Flippers(seats(**EIGHT))
    film_a_hand(flippers, 1, fetched_from, 112)
    assert flippers.name(flip(1, 112)) == player


@pytest.mark.parametrize("offender", "ABDEFGH")
def test_a_flip_out_of_turn_never_goes_to_the_player_on_turn(offender):
    named = after_the_turns_of("ABCDEFGHAB").name(flip(10, EIGHT[offender] - 8))
    assert named == offender


def test_it_learns_where_each_players_flips_come_from():
    flippers, aside = Flippers(seats(**EIGHT)), {"C": 22, "D": 12}
    for turn, player in enumerate(3 * "ABCDEFGH"):
        flippers.name(flip(turn, EIGHT[player] + aside.get(player, -8)))
    flippers.raced(race(24, "G"))
    assert flippers.name(flip(30, 112)) == "C"


def test_a_gatherer_is_named_by_the_picture_alone():
    flippers = after_the_turns_of("AB")
    flippers.raced(race(1.5, "C"))
    assert flippers.gatherer(move(Kind.GATHER, 3, 112)) is None
    assert Flippers(seats(A=0, B=120, C=240)).gatherer(move(Kind.GATHER, 3, 112)) == "B"


@pytest.mark.parametrize("loser", "CD")
def test_the_loser_of_a_race_is_expected_to_open_the_next_pile(loser):
    flippers = after_the_turns_of("AB")
    flippers.raced(race(1.5, loser))
    assert flippers.name(flip(5, 112)) == loser


@pytest.mark.parametrize(("moving", "player"), [(None, None), (85, "C"), (270, None)])
def test_a_flip_that_the_network_missed_needs_movement_at_the_seat_on_turn(moving, player):
    flippers = after_the_turns_of("AB")
    if moving is not None:
        film_a_hand(flippers, 2, moving, moving)
    assert flippers.name(Move(Kind.FLIP, 2, 0, 0, np.ones(1), aim=0)) == player


def test_a_flip_that_is_asked_about_twice_takes_one_turn():
    flippers, covered = after_the_turns_of("AB"), flip(2, 112)
    assert flippers.name(covered) == flippers.name(replace(covered, t=2.05)) == "C"


def test_with_no_seats_nobody_is_named():
    flippers = Flippers(seats())
    assert flippers.name(flip(1, 0)) is flippers.gatherer(move(Kind.GATHER, 2, 0)) is None
