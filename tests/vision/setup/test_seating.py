import math
import random

import pytest

from vision.setup.seating import Seating, SeatingDoubt, Trouble, doubt_about, seats_of


def seated(players, *steps):
    """A step is a flip's direction in degrees, None for a flip with no arm, or a request."""
    seating = Seating(players)
    for step in steps:
        if callable(step):
            step(seating)
        else:
            seating.flip(None if step is None else math.radians(step))
    return seating


def degrees(ways):
    return [None if way is None else round(math.degrees(way)) for way in ways]


@pytest.mark.parametrize("ways", [[0, 90, 180, 270], [10, -80, 175, 100], [0, 50, 95, 305]])
def test_a_round_may_go_either_way_and_leave_a_side_free(ways):
    seating = seated(4, *ways)
    assert (degrees(seating.ways), seating.turn, seating.doubt) == (ways, None, None)


def test_a_second_card_from_one_place_takes_no_turn():
    seating = seated(3, 0, 120, 128)
    assert (seating.turn, seating.doubt) == (2, SeatingDoubt(Trouble.SAME_PLACE, (1, 2)))
    assert degrees(seated(3, 0, 120, 128, 240).ways) == [0, 120, 240]


def test_a_flip_with_no_arm_shifts_nobody_and_is_asked_for_again():
    seating = seated(4, 0, None, 180, 270)
    assert (degrees(seating.ways), seating.turn) == ([0, None, None, None], 1)
    assert degrees(seated(4, 0, None, 180, 270, Seating.skip).ways) == [0, None, 180, 270]
    assert degrees(seated(4, 0, None, 180, 270, 90).ways) == [0, 90, 180, 270]


@pytest.mark.parametrize(
    ("then", "trouble"),
    [
        ((), Trouble.WIDE_GAP),
        ((Seating.skip,), Trouble.WIDE_GAP),
        ((0,), Trouble.TOO_FEW),
        ((288, 288), Trouble.TOO_FEW),
    ],
    ids=["they stop", "they skip", "they go on", "the last flips again"],
)
def test_the_seats_after_a_missed_flip_are_unplaced(then, trouble):
    seating = seated(5, 0, 72, 216, 288, *then)
    assert (degrees(seating.ways), seating.doubt.trouble) == ([0, 72, None, None, None], trouble)


@pytest.mark.parametrize(
    ("flips", "placed", "trouble"),
    [
        ((90, 180, 270, 270, 270), [], Trouble.TOO_FEW),
        ((90, 0, 180, 270), [], Trouble.OUT_OF_ORDER),
        ((0, 180, 270, 90), [], Trouble.OUT_OF_ORDER),
        ((0, 80, 110, 190, 270), [0], Trouble.TOO_MANY),
        ((0, 180, 270, 345, 180), [0], Trouble.TOO_FEW),
    ],
    ids=["the first is missed", "swapped", "late", "two hands", "the first again"],
)
def test_a_round_that_went_wrong_ends_and_later_flips_place_nobody(flips, placed, trouble):
    seating = seated(4, *flips, 0, 90, 180, 270)
    assert degrees(seating.ways) == placed + [None] * (4 - len(placed))
    assert (seating.turn, seating.doubt.trouble) == (None, trouble)


def test_the_last_player_is_asked_again_if_there_is_room_after_them():
    seating = seated(4, 0, 80, 110, 190)
    assert (seating.turn, seating.doubt) == (3, SeatingDoubt(Trouble.UNEVEN, (3,)))
    assert degrees(seating.ways) == [0, 80, None, None]
    for then, placed in ((182, 4), (5, 4), (Seating.skip, 2)):
        seating = seated(4, 0, 80, 110, 190, then)
        assert (seating.turn, 4 - seating.ways.count(None)) == (None, placed)


def test_a_player_is_skipped_or_asked_again():
    assert degrees(seated(3, 0, Seating.skip, 240).ways) == [0, None, 240]
    assert seated(3, 0, Seating.skip, 240).turn is None
    assert degrees(seated(3, 0, 240, Seating.go_back, 120, 240).ways) == [0, 120, 240]
    assert degrees(seated(3, Seating.go_back, Seating.skip, Seating.go_back, 5).ways)[0] == 5


@pytest.mark.parametrize("players", range(4, 9))
def test_no_mishap_ends_in_a_whole_map_that_is_shifted(players):
    rng = random.Random(players)
    for _ in range(300):
        arms = [(seat + rng.uniform(-0.25, 0.25)) * 360 / players for seat in range(players)]
        flips, seat = [*arms, *arms], rng.randrange(1, players - 1)
        flips[seat : seat + 2] = rng.choice(
            [
                [arms[seat + 1]],
                [None, arms[seat + 1]],
                [arms[seat], arms[seat] + rng.uniform(-10, 10), arms[seat + 1]],
                [arms[seat], None, arms[seat + 1]],
                [arms[seat + 1], arms[seat]],
                [arms[seat], rng.choice(arms), arms[seat + 1]],
            ]
        )
        ways = seated(players, *flips).ways
        assert None in ways or degrees(ways) == [round(arm) for arm in arms], flips


def test_a_crowded_seat_is_moved_towards_the_middle_of_its_neighbours():
    arms = [math.radians(way) for way in (0, 20, 100)]
    assert degrees(seats_of([*arms, None])) == [3, 35, 103, None]


@pytest.mark.parametrize(
    ("ways", "doubt"),
    [
        ([0, None, 3, 4], None),
        ([0, 3, 1.5, 4.5], SeatingDoubt(Trouble.OUT_OF_ORDER)),
        ([0, 2, 2.1], SeatingDoubt(Trouble.TOO_NEAR, (1, 2))),
    ],
)
def test_dragged_seats_are_checked_too(ways, doubt):
    assert doubt_about(ways) == doubt
