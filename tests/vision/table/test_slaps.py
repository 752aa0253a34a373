import math
from dataclasses import replace

import pytest

from engine.events import Flip
from engine.slapping.thresholds import STRONG_CONFIDENCE
from tests.vision.table.moves import landing, move, seats
from vision.table.slaps.sorter import SlapSorter
from vision.table.spotting.moves import Kind


def sort(table, *hands):
    sorter = SlapSorter(table)
    for hand in hands:
        sorter.add(landing(*hand))
    return sorted(sorter.due(math.inf), key=lambda slap: slap.t)


def three():
    return seats(Ana=0, Ben=50, Cleo=180)


def test_two_arms_nearest_to_one_seat_go_to_two_players():
    slaps = sort(three(), (1.0, 22), (1.1, -15), (1.2, 180))
    assert [slap.player for slap in slaps] == ["Ben", "Ana", "Cleo"]


def test_a_full_race_is_reported_at_once_and_a_part_of_one_waits():
    sorter = SlapSorter(three())
    sorter.add(landing(1.0, 0))
    sorter.add(landing(1.1, 50))
    assert sorter.due(1.3) == []
    sorter.add(landing(1.4, 180))
    assert len(sorter.due(1.4)) == 3


def test_a_faint_hand_counts_in_a_race_but_not_alone():
    assert sort(three(), (1.2, 180, 0.2)) == []
    last = sort(three(), (1.0, 0), (1.1, 50), (1.2, 180, 0.2))[-1]
    assert last.player == "Cleo"
    assert last.confidence < STRONG_CONFIDENCE


def test_a_soft_landing_before_a_firm_one_gets_an_error_that_covers_both():
    slaps = sort(three(), (1.0, 0), (1.05, 50), (1.1, 180, 0.6), (1.24, 183))
    (cleo,) = [slap for slap in slaps if slap.player == "Cleo"]
    assert cleo.t - cleo.error < 1.1 < 1.24 < cleo.t + cleo.error


def test_the_first_of_a_repeated_slap_counts():
    slaps = sort(three(), (1.0, 0), (1.05, 50), (1.1, 183), (1.34, 180, 0.99))
    (cleo,) = [slap for slap in slaps if slap.player == "Cleo"]
    assert (cleo.t, cleo.error < 0.02, cleo.confidence > 0.9) == (1.1, True, True)


@pytest.mark.parametrize("first_weight", [0.9, 0.6])
def test_of_two_hands_the_earlier_counts_though_the_later_is_clearer(first_weight):
    slaps = sort(three(), (1.0, 0), (1.05, 50), (1.1, 165, first_weight), (1.14, 193, 0.99))
    (cleo,) = [slap for slap in slaps if slap.player == "Cleo"]
    assert cleo.t - cleo.error < 1.1


def test_a_race_is_reported_afresh_when_a_hand_that_only_hovered_drops():
    sorter = SlapSorter(three())
    for hand in [(1.0, 0), (1.05, 50, 0.6), (1.1, 180)]:
        sorter.add(landing(*hand))
    ana, ben, _ = sorted(sorter.due(1.1), key=lambda slap: slap.t)
    assert ana.evidence.hovered < 0.1 < ben.evidence.hovered
    assert sorter.due(1.3) == []
    sorter.add(landing(1.45, 52))
    _, ben, _ = sorted(sorter.due(1.45), key=lambda slap: slap.t)
    assert (ben.player, ben.evidence.again, ben.evidence.hovered > 0.9) == ("Ben", 1.45, True)


def test_a_hand_that_flipped_into_the_race_and_the_other_that_slaps_are_one_players():
    slaps = sort(three(), (1.0, 0), (1.05, 160), (1.1, 50), (1.65, 195))
    (cleo,) = [slap for slap in slaps if slap.player == "Cleo"]
    assert (cleo.evidence.seen, cleo.evidence.again) == (1.05, 1.65)


def test_a_double_slap_is_no_hand_of_the_neighbour_who_was_missed():
    slaps = sort(three(), (1.0, 14, 0.95), (1.1, 180), (1.25, 16, 0.9))
    assert all(slap.confidence < 0.5 for slap in slaps if slap.player == "Ben")


def test_the_hand_that_gathers_casts_no_doubt_on_its_players_slap():
    table = seats(Ana=0, Ben=40, Cleo=80, Dan=200)
    slaps = sort(table, (1.0, -8), (1.05, 72), (1.1, 30), (2.3, 42))
    assert min(s for s in [(s.t, s.confidence) for s in slaps if s.player == "Ben"]) > (1.1, 0.8)


@pytest.mark.parametrize(("later", "is_sure"), [(0.005, True), (0.2, False)])
def test_two_arms_from_between_two_seats_are_in_doubt_unless_they_land_together(later, is_sure):
    slaps = sort(three(), (0.9, 180), (1.0, 25), (1.0 + later, 26))
    assert (slaps[-1].confidence >= STRONG_CONFIDENCE) is is_sure


@pytest.mark.parametrize(("first", "order"), [(0.99, ["Ben", "Ana"]), (0.01, ["Ana", "Ben"])])
def test_right_and_left_tell_two_arms_from_between_two_seats_apart(first, order):
    sorter = SlapSorter(three())
    sorter.add(landing(0.9, 180))
    sorter.add(replace(landing(1.0, 25), right=first))
    sorter.add(replace(landing(1.2, 25), right=1 - first))
    _, *slaps = sorted(sorter.due(math.inf), key=lambda slap: slap.t)
    assert [slap.player for slap in slaps] == order
    assert slaps[-1].confidence >= STRONG_CONFIDENCE


def test_a_twin_stands_in_for_a_missing_neighbour_only():
    def race(*others):
        sorter = SlapSorter(three())
        sorter.add(replace(landing(1.0, 22), twin=landing(0.97, 22, 0.6, 0.015), right=0.01))
        for other in [(1.3, 180), *others]:
            sorter.add(landing(*other))
        return [slap for slap in sorter.due(math.inf) if slap.player == "Ben"]

    (hidden,), (slow,) = race(), race((1.6, 50))
    assert (hidden.t, hidden.confidence > 0.5, slow.t) == (0.97, True, 1.6)


@pytest.mark.parametrize(("twin", "count"), [(0.9, 3), (0.4, 0)])
def test_a_faint_hand_that_a_sure_twin_bears_out_ends_the_race_at_once(twin, count):
    sorter = SlapSorter(three())
    sorter.add(replace(landing(1.0, 15), twin=landing(1.0, 15, twin)))
    sorter.add(replace(landing(1.01, 33, 0.3), leans=True))
    sorter.add(landing(1.2, 180))
    assert len(sorter.due(1.25)) == count


def test_a_hand_that_is_seen_again_after_its_race_is_no_new_slap():
    sorter = SlapSorter(three())
    for hand in [(1.0, 0), (1.05, 50), (1.1, 180)]:
        sorter.add(landing(*hand))
    assert len(sorter.due(1.1)) == 3
    sorter.add_second_opinion(move(Kind.SLAP, 1.102, 181))
    sorter.add(landing(1.102, 181, 0.7))
    assert sorter.due(math.inf) == []


def test_a_blurred_landing_has_a_wider_error():
    sharp, blurred = sort(three(), (1.0, 0), (1.1, 50, 0.9, 0.05))
    assert blurred.error > 2 * sharp.error


def test_races_teach_whose_arm_lies_between_two_seats():
    table, between = three(), move(Kind.FLIP, 0.0, 28)
    assert table.likeliest(between)[1] < 0.7
    for _ in range(3):
        sort(table, (1.0, -15), (1.1, 28), (1.2, 180))
    assert table.likeliest(between) == ("Ben", pytest.approx(1, abs=0.15))


def test_with_no_seats_no_slap_has_an_owner():
    assert sort(seats(), (1.0, 0), (1.1, 50)) == []


@pytest.mark.parametrize(
    ("others", "expected"),
    [([], []), ([(1.2, 180)], [1.0, 1.2]), ([(1.2, 180), (1.5, 0)], [1.2, 1.5])],
)
def test_placing_a_card_is_no_slap_unless_a_race_has_no_other_from_that_arm(others, expected):
    sorter = SlapSorter(three())
    sorter.flipped(Flip(1.02, "Ana", "goat"))
    for hand in [(1.0, 0), *others]:
        sorter.add(landing(*hand))
    assert sorted(slap.t for slap in sorter.due(math.inf)) == expected


def test_a_quick_slap_is_not_taken_for_the_placing_of_a_card_that_has_no_player():
    sorter = SlapSorter(three())
    sorter.flipped(Flip(0.95, None, "goat"))
    for hand in [(1.0, 14), (1.2, 180), (1.5, 28)]:
        sorter.add(landing(*hand))
    assert sorted(slap.t for slap in sorter.due(math.inf)) == [1.0, 1.2, 1.5]


def test_fingers_from_the_far_side_do_not_stand_in_for_a_slow_hand():
    sorter = SlapSorter(three())
    for hand in [(1.0, 0), (1.04, 180, 0.7), (1.1, 50)]:
        sorter.add(landing(*hand))
    (cleo,) = [slap for slap in sorter.due(1.2) if slap.player == "Cleo"]
    assert cleo.evidence.hovered > 0.2
    sorter.add(landing(1.4, 180))
    (cleo,) = [slap for slap in sorter.due(1.4) if slap.player == "Cleo"]
    assert abs(cleo.t - 1.4) < cleo.error


@pytest.mark.parametrize(("hand", "count"), [((1.2, 50, 0.45), 3), ((1.0, 25, 0.45), 0)])
def test_a_faint_hand_ends_the_race_unless_it_may_be_part_of_a_neighbours(hand, count):
    sorter = SlapSorter(three())
    for each in [(1.0, 0), (1.1, 180), hand]:
        sorter.add(landing(*each))
    assert len(sorter.due(1.25)) == count


def test_a_faint_hand_waits_for_a_slow_player():
    sorter = SlapSorter(three())
    for hand in [(1.0, 0), (1.0, 40, 0.2), (1.1, 180)]:
        sorter.add(landing(*hand))
    assert sorter.due(2.0) == []
    sorter.add(landing(2.1, 50))
    assert [slap.t for slap in sorter.due(2.1) if slap.player == "Ben"] == [2.1]


@pytest.mark.parametrize(("anas_arm", "bens"), [(-10, []), (22, [0.3])])
def test_a_missing_hand_is_a_doubt_only_where_a_neighbours_could_hide_it(anas_arm, bens):
    slaps = sort(three(), (1.0, anas_arm), (1.3, 180))
    assert [slap.confidence for slap in slaps if slap.player == "Ben"] == bens


@pytest.mark.parametrize(
    ("opinions", "players"), [([], []), ([(1.03, 175)], ["Cleo"]), ([(1.0, 0)], [])]
)
def test_a_lone_hand_needs_both_networks(opinions, players):
    sorter = SlapSorter(three())
    sorter.add(landing(1.0, 180))
    for opinion in opinions:
        sorter.add_second_opinion(move(Kind.SLAP, *opinion))
    assert [slap.player for slap in sorter.due(math.inf)] == players


def on_a_gorilla(*hands):
    sorter = SlapSorter(three(), {"gorilla": 3})
    sorter.flipped(Flip(0.5, "Ana", "gorilla"))
    for hand in hands:
        sorter.add(landing(*hand))
    return sorter


def test_a_special_card_waits_for_a_slow_hand_and_so_keeps_a_faint_one():
    sorter = on_a_gorilla((1.0, 0, 0.3), (1.1, 50))
    assert sorter.due(2.9) == []
    sorter.add(landing(3.0, 180))
    assert {slap.player for slap in sorter.due(4.1)} == {"Ana", "Ben", "Cleo"}


def test_a_card_that_is_flipped_by_momentum_does_not_end_the_wait_on_a_special_card():
    sorter = on_a_gorilla((1.4, 0), (1.5, 180))
    sorter.flipped(Flip(1.0, "Ben", "cat"))
    assert sorter.due(2.5) == []


def test_it_waits_only_until_time_is_up_or_the_pile_is_taken():
    assert len(on_a_gorilla((1.0, 0), (1.1, 50)).due(3.6)) == 2
    sorter = on_a_gorilla((1.0, 0), (1.1, 50))
    sorter.gathered()
    assert len(sorter.due(2.0)) == 2


def test_a_second_try_on_a_special_card_is_reported_at_once():
    sorter = on_a_gorilla((1.0, 0), (1.6, 50), (1.7, 180))
    assert len(sorter.due(1.8)) == 3
    sorter.add(landing(2.5, 0, 0.87))
    sorter.add_second_opinion(move(Kind.SLAP, 2.5, 0))
    (again,) = sorter.due(2.75)
    assert (again.player, again.confidence > 0.9) == ("Ana", True)
    sorter.add(landing(3.1, 180))  # it only gathers the pile
    assert sorter.due(5) == []


def test_on_a_special_card_one_clear_hand_keeps_a_faint_one():
    assert {slap.player for slap in on_a_gorilla((1.5, 0, 0.1), (1.7, 180)).due(3.6)} == {
        "Ana",
        "Cleo",
    }


def test_a_second_try_just_after_the_hand_opposite_is_not_taken_for_its_fingers():
    slaps = on_a_gorilla((0.9, 0), (1.8, 180), (1.88, 0), (2.0, 50)).due(2.1)
    assert sorted(slap.t for slap in slaps if slap.player == "Ana") == [0.9, 1.88]


def test_no_hand_of_a_special_card_is_a_flip():
    sorter, flips = on_a_gorilla(), [move(Kind.FLIP, t, 0) for t in (1.6, 2.5, 4)]
    assert list(map(sorter.rules_out, flips)) == [True, True, False]
    for hand in ((1.0, 0), (1.6, 50), (1.7, 180)):
        sorter.add(landing(*hand))
    sorter.due(1.8)
    assert list(map(sorter.rules_out, flips)) == [True, False, False]
