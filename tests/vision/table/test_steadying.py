import numpy as np
import pytest

from bench.games.phone_films import shaken
from simulator.optics.surroundings import mottle
from vision.frame import Frame
from vision.table.view.steadying import Steadier


def pattern(seed):
    grey = 128 + 30 * mottle(np.random.default_rng(seed), (60, 34), (1280, 720))
    return np.dstack([grey.clip(0, 255).astype(np.uint8)] * 3)


@pytest.mark.parametrize("shift", [(40, -25), (0, 24), (-60, 0)])
def test_a_bumped_picture_is_put_back(shift):
    table, middle = pattern(0), np.s_[100:-100, 100:-100]
    steadier = Steadier(Frame(0, table))
    bumped = np.roll(table, shift, (1, 0))
    for t in np.arange(0.1, 3.5, 1 / 30):
        steadied = steadier.steady(Frame(t, bumped)).image
    assert np.abs(steadied[middle].astype(int) - table[middle]).mean() < 2.5


def checks():
    cloth = (100 + 40 * (np.indices((360, 640)) // 16).sum(axis=0) % 80).astype(np.uint8)
    cloth[160:200, 300:340] = 250
    return np.dstack([cloth] * 3)


def with_an_arm(table, t):
    picture = table.copy()
    picture[40:100, : round(100 + 200 * t)] = 10
    return picture


def test_an_arm_over_a_checked_cloth_is_no_bump():
    steadier = Steadier(Frame(0, checks()))
    for t in np.arange(0.2, 2, 0.2):
        picture = with_an_arm(checks(), t)
        assert steadier.steady(Frame(t, picture)).image is picture


@pytest.mark.parametrize("table", [pattern(0)[::2, ::2].copy(), checks()], ids=["grain", "checks"])
def test_a_hand_held_picture_stands_still_while_an_arm_crosses_it(table):
    steadier, middle = Steadier(Frame(0, table)), np.s_[130:-60, 160:-160]
    errors = []
    for t in np.arange(1, 25) / 30:
        held = shaken(with_an_arm(table, t), t, 0.02)
        pictures = (held, steadier.steady(Frame(t, held)).image)
        errors.append(
            [np.abs(each[middle].astype(int) - table[middle]).mean() for each in pictures]
        )
    as_held, steadied = np.max(errors, axis=0)
    assert steadied < as_held / 5


def test_a_patterned_sleeve_on_a_bare_table_moves_nothing():
    before = np.full((720, 1280, 3), 200, np.uint8)
    before[280:440] = pattern(1)[280:440]
    after = np.roll(before, 30, axis=1)
    assert Steadier(Frame(0, before)).steady(Frame(0.5, after)).image is after


@pytest.mark.parametrize(
    ("card", "shadow"), [(70, 0), (12, 0), (70, 40)], ids=["clear", "faint", "passing shadow"]
)
@pytest.mark.parametrize("every_s", [1 / 30, 0.6], ids=["watchful", "at rest"])
@pytest.mark.parametrize("leap", [(90, 40), (-24, 0)])
def test_noise_that_leaps_while_the_cards_stay_moves_nothing(leap, every_s, card, shadow):
    table = np.full((720, 1280), 100.0)
    table[300:420, 590:680] = table[40:160, 200:290] = 100 + card
    passing = np.random.default_rng(0).normal(0, 7, table.shape)
    passing += shadow * np.sin(np.linspace(0, 4 * np.pi, 1280, endpoint=False))
    greys = (table + np.roll(passing, np.multiply(leap, count), (1, 0)) for count in range(4))
    first, *later = (np.dstack([grey.astype(np.uint8)] * 3) for grey in greys)
    steadier = Steadier(Frame(0, first))
    for count, picture in enumerate(later, start=1):
        assert steadier.steady(Frame(count * every_s, picture)).image is picture


@pytest.mark.parametrize("size", [(2, 2), (8, 4000), (720, 1280)])
def test_a_blank_picture_of_any_size_is_left_alone(size):
    blank = np.zeros((*size, 3), np.uint8)
    assert Steadier(Frame(0, blank)).steady(Frame(0.5, blank)).image is blank


def test_a_camera_that_springs_back_from_a_jolt_is_left_alone_again():
    table = pattern(0)
    steadier, jolted = Steadier(Frame(0, table)), np.roll(table, 8, axis=0)
    steadier.steady(Frame(1.0, jolted))
    assert steadier.drift == pytest.approx((0, 8), abs=0.5)
    for t in (1.03, 1.06, 1.1):
        steadied = steadier.steady(Frame(t, table))
    assert steadied.image is table
