import numpy as np
import pytest

from simulator.room import mottle
from vision.bumps import Steadier, explains
from vision.frame import Frame


def pattern(seed):
    grey = 128 + 30 * mottle(np.random.default_rng(seed), (60, 34), (1280, 720))
    return np.dstack([grey.clip(0, 255).astype(np.uint8)] * 3)


@pytest.mark.parametrize("shift", [(40, -25), (0, 24), (-60, 0)])
def test_a_bumped_picture_is_put_back(shift):
    table, middle = pattern(0), np.s_[100:-100, 100:-100]
    steadier = Steadier(Frame(0, table))
    bumped = np.roll(table, shift, (1, 0))
    for t in np.arange(0.1, 3.5, 1 / 30):
        steadied = steadier.steady(Frame(t, bumped))
    assert np.abs(steadied[middle].astype(int) - table[middle]).mean() < 2.5


def test_a_slip_by_whole_checks_of_a_cloth_is_no_bump():
    before = (100 + 40 * (np.indices((180, 320)) // 8).sum(axis=0) % 80).astype(np.uint8)
    before[80:100, 150:170] = 250
    with_an_arm = before.copy()
    with_an_arm[20:50, :100] = 10
    slip = np.array([48.0, 32.0])
    assert not explains(slip, before, with_an_arm)
    assert explains(slip, before, np.roll(before, (32, 48), (0, 1)))


def test_a_patterned_sleeve_on_a_bare_table_moves_nothing():
    before = np.full((720, 1280, 3), 200, np.uint8)
    before[280:440] = pattern(1)[280:440]
    after = np.roll(before, 30, axis=1)
    assert Steadier(Frame(0, before)).steady(Frame(0.5, after)) is after


@pytest.mark.parametrize("size", [(2, 2), (8, 4000), (720, 1280)])
def test_a_blank_picture_of_any_size_is_left_alone(size):
    blank = np.zeros((*size, 3), np.uint8)
    assert Steadier(Frame(0, blank)).steady(Frame(0.5, blank)) is blank
