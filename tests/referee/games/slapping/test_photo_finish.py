import numpy as np
import pytest

from audio.thuds import Thud
from engine.events import End, Evidence, Slap
from referee.games.slapping.photo_finish import COVERED_USUALLY, PhotoFinish
from referee.games.slapping.race_buffer import weigh_races
from referee.perception.report import Report


def hand(player, t, error=0.014, covered=COVERED_USUALLY, row=0.5):
    return Slap(t, player, error, evidence=Evidence(0, t, error, row, covered))


def thuds(*times, lag=0.0):
    return [Thud(t + lag, 20.0, -20.0) for t in times]


def last_of(slaps):
    """Returns who was last by the rules, or None when the last two cannot be told apart."""
    *_, before, last = sorted(slaps, key=lambda slap: slap.t)
    is_apart = last.t - before.t > last.error + before.error or before.player in last.after
    return last.player if is_apart else None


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
    [((), 0.25, 0.35), ((0.8, 1.0, 1.2), 0.0, 0.25), ((0.8, 0.97, 1.0, 1.2), 0.6, 0.79)],
)
def test_a_spare_thud_vouches_for_a_hidden_hand_but_never_enough_to_lose(heard, least, most):
    seen, guess = [hand("Cleo", 0.8), hand("Ana", 1), hand("Dan", 1.2)], Slap(1.0, "Ben", 0.06, 0.3)
    *_, weighed = PhotoFinish().weigh([*seen, guess], thuds(*heard))
    assert (weighed.player, weighed.t, weighed.error) == ("Ben", 1.0, 0.06)
    assert least <= weighed.confidence <= most


@pytest.mark.parametrize(
    ("heard", "last"), [((), None), ((0.8, 1.0, 1.1, 1.25), "Ana"), ((0.8, 1.1, 1.25), "Ben")]
)
def test_a_thud_tells_a_repeated_slap_from_a_hover(heard, last):
    twice = Slap(1.0, "Ben", 0.26, evidence=Evidence(0, 1.0, 0.014, 0.5, 0.5, None, 1.25, 0.75))
    weighed = PhotoFinish().weigh([hand("Cleo", 0.8), twice, hand("Ana", 1.1)], thuds(*heard))
    assert last_of(weighed) == last


def test_a_race_waits_for_its_thuds_and_holds_back_the_clock():
    reports = [
        Report([hand("Ana", 1), hand("Ben", 1.1)], 1.2, 1.2, 1.3, thuds(1.0), 1.05),
        Report([], 1.3, 1.3, 1.4, thuds(1.1), 1.4),
        Report([End(2)], 2, 2, 2),
    ]
    early, late, _ = weigh_races(reports, PhotoFinish())
    assert (early.events, early.settled < 1) == ([], True)
    assert [slap.evidence.heard for slap in late.events] == [1.0, 1.1]
