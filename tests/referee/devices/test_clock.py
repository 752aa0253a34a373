import numpy as np
import pytest

from audio.samples import SAMPLE_RATE
from referee.devices.clock import CameraClock, SoundClock

LAG_S = 0.04
BLOCK_S = 0.025


def arrivals_of(taken, jitter_s=0.01):
    """Returns the times of arrival in order, after a lag that no clock can know."""
    jitter = np.random.default_rng(0).exponential(jitter_s, len(taken))
    return np.maximum.accumulate(taken + LAG_S + jitter)


def frame_errors(taken, stamps, arrived):
    clock = CameraClock()
    placed = np.array([clock.place(*pair) for pair in zip(stamps, arrived, strict=True)])
    assert (np.diff(placed) > 0).all()
    return np.abs(placed - taken - LAG_S)


def sound_errors(starts, arrived, block_s=BLOCK_S):
    """Returns each block's error, and how long the clock held it."""
    clock, samples = SoundClock(), np.zeros(round(block_s * SAMPLE_RATE), np.float32)
    placed, known = np.array(
        [(block.t, at) for at in arrived.tolist() for block in clock.place(samples, at)]
    ).T
    assert len(placed) > len(starts) - 20
    assert (np.diff(placed) > 0).all()
    return np.abs(placed - starts[: len(placed)] - LAG_S), known - arrived[: len(placed)]


@pytest.mark.parametrize("pace", [0.9999, 1.0, 1.0001])
def test_a_cameras_stamps_remove_the_jitter_of_arrival(pace):
    taken = np.arange(0, 600, 1 / 30)
    assert frame_errors(taken, 777 + pace * taken, arrivals_of(taken))[100:].max() < 0.003


@pytest.mark.parametrize("stamps", [[None] * 3, [0.0] * 3, [5.0, 1.0, 1.1], [0.0, 90.0, 90.1]])
def test_stamps_that_stand_still_or_jump_give_way_to_arrival(stamps):
    clock, arrivals = CameraClock(), [1.0, 1.1, 1.2]
    placed = [clock.place(*pair) for pair in zip(stamps, arrivals, strict=True)]
    assert placed == pytest.approx(arrivals, abs=0.001)


@pytest.mark.parametrize("jump_s", [-3600, -0.3, -0.05, 0.05, 0.3, 3600])
def test_a_jump_of_a_cameras_clock_moves_no_frame(jump_s):
    taken = np.arange(0, 20, 1 / 30)
    errors = frame_errors(taken, taken + jump_s * (taken > 10), arrivals_of(taken, 0.002))
    assert errors.max() < 0.01


def test_stamps_that_only_count_frames_catch_up_after_some_are_lost():
    taken = np.delete(np.arange(0, 20, 1 / 30), range(300, 309))
    errors = frame_errors(taken, np.arange(len(taken)) / 30, arrivals_of(taken, 0.002))
    assert errors[taken > 12.5].max() < 0.003


@pytest.mark.parametrize("lost_blocks", [1, 4, 16, 60])
def test_lost_samples_shift_no_later_sound(lost_blocks):
    starts = np.delete(np.arange(0, 10, BLOCK_S), range(200, 200 + lost_blocks))
    errors, _ = sound_errors(starts, arrivals_of(starts + BLOCK_S, 0.002))
    assert errors.max() < 0.002


@pytest.mark.parametrize("stall_s", [0.08, 1.5])
def test_sound_that_was_only_held_up_keeps_its_time(stall_s):
    starts = np.arange(0, 10, BLOCK_S)
    arrived = np.maximum(arrivals_of(starts + BLOCK_S, 0.002), (starts >= 5) * (5.1 + stall_s))
    errors, held = sound_errors(starts, arrived)
    assert errors.max() < 0.002
    assert held[starts[: len(held)] > 0.5].max() <= 2 * BLOCK_S


@pytest.mark.parametrize(("pace", "most_s"), [(0.9999, 0.004), (1.0001, 0.004), (1.003, 0.02)])
def test_a_microphones_clock_that_drifts_is_followed_for_four_hours(pace, most_s):
    block_s = 0.2  # Fewer and longer blocks are quicker.
    starts = pace * np.arange(0, 4 * 3600, block_s)
    errors, _ = sound_errors(starts, arrivals_of(starts + pace * block_s, 0.002), block_s)
    assert errors[10:].max() < most_s
