import numpy as np
import pytest

from referee.devices.clock import DeviceClock


@pytest.mark.parametrize("pace", [0.9999, 1.0, 1.0001])
def test_a_devices_stamps_remove_the_jitter_of_arrival(pace):
    taken = np.arange(0, 600, 1 / 30)
    arrived = taken + 0.04 + np.random.default_rng(0).exponential(0.01, len(taken))
    clock = DeviceClock()
    placed = np.array(
        [clock.place(777 + pace * t, at) for t, at in zip(taken, arrived, strict=True)]
    )
    assert np.abs(placed - taken - 0.04)[100:].max() < 0.003


@pytest.mark.parametrize("stamps", [[None] * 3, [0.0] * 3, [5.0, 1.0, 1.1], [0.0, 90.0, 90.1]])
def test_stamps_that_stand_still_or_jump_give_way_to_arrival(stamps):
    clock, arrivals = DeviceClock(), [1.0, 1.1, 1.2]
    placed = [clock.place(*pair) for pair in zip(stamps, arrivals, strict=True)]
    assert placed == pytest.approx(arrivals, abs=0.001)
