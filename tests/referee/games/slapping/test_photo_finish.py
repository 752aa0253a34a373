import numpy as np
import pytest

from audio.thuds import Thud
from engine.events import End, Evidence, Slap
from engine.slapping.races import in_order, last_hand
from referee.games.slapping.photo_finish import COVERED_USUALLY, Known, PhotoFinish
from referee.games.slapping.race_buffer import weigh_races
from referee.perception.report import Report


def hand(player, t, error=0.014, covered=COVERED_USUALLY, row=0.5, again=None, hovered=0.0):
    return Slap(
        t, player, error, evidence=Evidence(0, t, error, row, covered, None, again, hovered)
    )


def thuds(*times, lag=0.0):
    return [Thud(t + lag, 20.0, -20.0) for t in times]


def last_of(slaps):
    """Returns who was last by the rules, or None when the last two cannot be told apart."""
    result = last_hand(in_order(slaps))
    return None if result.doubt else min(result.players)


@pytest.mark.parametrize(("gap", "last"), [(0.004, None), (0.02, "Ben"), (0.1, "Ben")])
def test_the_approach_alone_parts_all_but_the_closest_hands(gap, last):
    assert last_of(PhotoFinish().weigh([hand("Ana", 1), hand("Ben", 1 + gap)], [])) == last


@pytest.mark.parametrize(
    ("anas", "bens", "last"),
    [(0.98, 0.02, "Ben"), (0.02, 0.98, "Ana"), (0.02, 0.02, None), (0.98, 0.98, None)],
)
def test_the_hand_on_top_settles_a_dead_heat_and_abstains_side_by_side(anas, bens, last):
    hands = [hand("Ana", 1, covered=anas), hand("Ben", 1, covered=bens)]
    assert last_of(PhotoFinish().weigh(hands, [])) == last


def test_a_hand_that_slides_underneath_well_after_is_still_last():
    hands = [hand("Ana", 1, covered=0.01), hand("Ben", 1.06, covered=0.99)]
    assert last_of(PhotoFinish().weigh(hands, [])) == "Ben"


@pytest.mark.parametrize("lag", [-0.12, 0.0, 0.07])
def test_thuds_sharpen_the_gap_whatever_the_lag_of_the_sound(lag):
    hands = [hand("Cleo", 0.9), hand("Ana", 1.006), hand("Ben", 1.014)]
    assert last_of(PhotoFinish().weigh(hands, [])) is None
    _, ana, ben = weighed = PhotoFinish().weigh(hands, thuds(0.9, 1.0, 1.02, lag=lag))
    assert last_of(weighed) == "Ben"
    assert ben.t - ana.t == pytest.approx(0.02, abs=0.003)
    assert (ana.evidence.heard, ben.evidence.heard) == pytest.approx((1 + lag, 1.02 + lag))


def test_thuds_do_not_say_whose_they_are():
    hands = [hand("Ana", 1.01), hand("Ben", 1.011)]
    assert last_of(PhotoFinish().weigh(hands, thuds(1.0, 1.02))) is None


def test_one_thud_for_two_hands_parts_nobody():
    assert last_of(PhotoFinish().weigh([hand("Ana", 1), hand("Ben", 1.004)], thuds(1.002))) is None


def test_an_unknown_readout_widens_the_error_of_a_hand_far_from_the_middle_row():
    middle, low = PhotoFinish().weigh([hand("Ana", 1, 0.004), hand("Ben", 2, 0.004, row=1)], [])
    assert low.error > middle.error + 0.003
    assert (middle.t, low.t) == pytest.approx((1, 2.009), abs=0.002)


@pytest.mark.parametrize("readout", [0.0, 0.03])
def test_races_teach_the_readout_of_the_shutter(readout):
    finish, rows = PhotoFinish(), {"Ana": 0.1, "Ben": 0.9}

    def race(times):
        seen = (t - readout * (row - 0.5) for t, row in zip(times, rows.values(), strict=True))
        return [hand(who, t, 0.008, row=rows[who]) for who, t in zip(rows, seen, strict=True)]

    for start in range(1, 40, 5):
        finish.weigh(race((start, start + 0.1)), thuds(start, start + 0.1, lag=0.03))
    ana, ben = finish.weigh(race((50, 50.1)), [])
    assert ben.t - ana.t == pytest.approx(0.1, abs=0.004)


def test_stated_errors_hold_the_truth_and_sure_orders_are_right():
    rng, within, right = np.random.default_rng(1), [], []
    for _ in range(60):
        true = {"Ana": 1.0, "Ben": 1 + rng.uniform(0, 0.03)}
        hands = [hand(who, t + 0.005 * rng.standard_t(4)) for who, t in true.items()]
        weighed = PhotoFinish().weigh(hands, [])
        within += [abs(slap.t - true[slap.player]) <= slap.error for slap in weighed]
        right += [last == "Ben" for last in [last_of(weighed)] if last]
    assert 0.9 < np.mean(within) < 1
    assert len(right) > 25
    assert np.mean(right) > 0.95


@pytest.mark.parametrize(
    ("heard", "least", "most"),
    [((), 0.3, 0.5), ((0.8, 1.0, 1.2), 0.0, 0.4), ((0.8, 0.97, 1.0, 1.2), 0.6, 0.79)],
)
def test_a_spare_thud_vouches_for_a_hidden_hand_but_never_enough_to_lose(heard, least, most):
    seen, guess = [hand("Cleo", 0.8), hand("Ana", 1), hand("Dan", 1.2)], Slap(1.0, "Ben", 0.06, 0.3)
    *_, weighed = PhotoFinish().weigh([*seen, guess], thuds(*heard))
    assert (weighed.player, weighed.t) == ("Ben", pytest.approx(1.0, abs=0.04))
    assert least <= weighed.confidence <= most


@pytest.mark.parametrize(
    ("heard", "bens"), [((), []), ((0.8, 1.0, 1.2), []), ((0.8, 0.9, 1.0, 1.2), [0.9])]
)
def test_a_spare_thud_keeps_a_player_whom_the_camera_missed_from_losing(heard, bens):
    seen = [hand("Cleo", 0.8), hand("Ana", 1), hand("Dan", 1.2)]
    weighed = PhotoFinish().weigh(seen, thuds(*heard), Known(seated=["Ana", "Ben", "Cleo", "Dan"]))
    assert [round(slap.t, 2) for slap in weighed if slap.player == "Ben"] == bens


def test_a_spare_thud_before_the_last_hand_may_be_its_first_where_hands_slap_twice():
    seen = [hand("Cleo", 0.8, again=1.05), hand("Ana", 1.1), hand("Ben", 1.2)]
    assert last_of(PhotoFinish().weigh(seen, thuds(0.8, 1.05, 1.1, 1.2))) == "Ben"
    assert last_of(PhotoFinish().weigh(seen, thuds(0.8, 0.95, 1.05, 1.1, 1.2))) is None


@pytest.mark.parametrize(
    ("heard", "has_sound", "is_firm"), [((1.0,), True, True), ((), True, False), ((), False, True)]
)
def test_a_lone_slap_that_made_no_sound_is_in_doubt(heard, has_sound, is_firm):
    (slap,) = PhotoFinish().weigh([hand("Ana", 1)], thuds(*heard), Known(has_sound=has_sound))
    assert (slap.confidence >= 0.8) is is_firm


@pytest.mark.parametrize(
    ("heard", "last"), [((), None), ((0.8, 1.0, 1.1, 1.25), "Ana"), ((0.8, 1.1, 1.25), "Ben")]
)
def test_a_thud_tells_a_repeated_slap_from_a_hover(heard, last):
    twice = Slap(1.0, "Ben", 0.26, evidence=Evidence(0, 1.0, 0.014, 0.5, 0.5, None, 1.25, 0.5))
    weighed = PhotoFinish().weigh([hand("Cleo", 0.8), twice, hand("Ana", 1.1)], thuds(*heard))
    assert last_of(weighed) == last


def told(*reports):
    """Each is a time, with the slaps and thuds that are new by then. Returns the rules' slaps."""
    given = [Report(slaps, t - 0.6, t, t, thuds(*heard), t) for t, slaps, heard in reports]
    return [report.events for report in weigh_races(given, PhotoFinish())]


RACE = [hand("Cleo", 0.8), hand("Dan", 0.87), hand("Ben", 1.0, hovered=0.02), hand("Ana", 1.1)]
DROPPED = [*RACE[:2], hand("Ben", 1.0, again=1.4, hovered=0.7), RACE[3]]


def test_a_race_in_which_every_hand_was_heard_is_told_at_once_and_only_once():
    first, again = told((1.33, RACE, (0.8, 0.87, 1.0, 1.1)), (1.63, DROPPED, (1.4,)))
    assert (last_of(first), again) == ("Ana", [])


def test_a_hand_that_stopped_without_a_sound_holds_the_race_until_it_drops():
    first, again = told((1.33, RACE, (0.8, 0.87, 1.1)), (1.63, DROPPED, (1.4,)))
    assert (first, last_of(again)) == ([], "Ben")


def test_a_race_is_held_only_as_long_as_a_hand_may_hover():
    first, later = told((1.33, RACE, (0.8, 0.87, 1.1)), (2.2, [], ()))
    assert (first, last_of(later)) == ([], "Ana")


def test_a_race_is_held_by_the_pictures_own_time_when_the_sound_is_ahead_of_it():
    hovering = [*RACE[:2], hand("Ben", 1.0, hovered=0.7), RACE[3]]
    first = Report(hovering, 0.7, 1.3, 1.33, [], 1.33, picture_read_to=1.33)
    heard = Report([], 0.7, 2.2, 2.2, [], 2.2, picture_read_to=1.4)
    seen = Report(DROPPED, 1.8, 2.6, 2.6, [], 2.6, picture_read_to=2.5)
    reports = list(weigh_races([first, heard, seen], PhotoFinish()))
    assert [len(report.events) for report in reports] == [0, 0, 4]
    assert last_of(reports[-1].events) is None  # It made no sound, so it may have landed twice.


def test_a_race_is_held_no_longer_once_the_camera_has_stopped():
    reports = [Report(RACE, 0.7, 1.3, 1.33, thuds(0.8, 0.87, 1.1), 1.33), Report([], 1.4, 1.4, 1.4)]
    assert [len(report.events) for report in weigh_races(reports, PhotoFinish())] == [0, 4]


def test_a_loud_thud_after_the_last_hand_holds_the_race_until_the_camera_has_caught_up():
    first, later = told((1.33, RACE, (0.8, 0.87, 1.0, 1.1, 1.27)), (1.6, [], ()))
    assert (first, len(later)) == ([], 4)


def test_a_race_waits_for_its_thuds_and_holds_back_the_clock():
    reports = [
        Report([hand("Ana", 1), hand("Ben", 1.1)], 1.2, 1.2, 1.3, thuds(1.0), 1.05),
        Report([], 1.3, 1.3, 1.4, thuds(1.1), 1.4),
        Report([End(2)], 2, 2, 2),
    ]
    early, late, _ = weigh_races(reports, PhotoFinish())
    assert (early.events, early.settled < 1) == ([], True)
    assert [slap.evidence.heard for slap in late.events] == [1.0, 1.1]
